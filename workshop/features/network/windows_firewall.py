"""Reads the firewall's settings. It changes nothing, needs no administrator, and starts no program."""

import sys
from contextlib import suppress

import gevent
import psutil

from workshop.features.network.firewall import PROFILES, Finding, Policy, Profile, judge

LONGEST_LOOK = 3  # seconds
_OWN = r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy"
_IMPOSED = (rf"{_OWN}\Mdm", r"SOFTWARE\Policies\Microsoft\WindowsFirewall")  # Intune, then group policy

if sys.platform == "win32":
    import winreg

    def _values(path: str) -> dict[str, object]:
        """A key that is there but may not be read raises, since any verdict would then be a guess."""
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                return dict(winreg.EnumValue(key, n)[:2] for n in range(winreg.QueryInfoKey(key)[1]))
        except FileNotFoundError:
            return {}

    def _active() -> tuple[Profile, ...]:
        """The kinds of network that the laptop is on, which the registry does not hold."""
        import comtypes
        import comtypes.client

        kinds = 0
        with suppress(OSError, comtypes.COMError):
            comtypes.CoInitializeEx()  # each thread must, and only its first time counts
            # Asked by name, so that comtypes writes no module for it.
            kinds = comtypes.client.CreateObject("HNetCfg.FwPolicy2", dynamic=True).CurrentProfileTypes
        return tuple(profile for bit, profile in enumerate(PROFILES) if kinds >> bit & 1)

else:

    def _values(path: str) -> dict[str, object]:
        return {}

    def _active() -> tuple[Profile, ...]:
        return ()


def _policy(root: str) -> Policy:
    settings = {profile: _values(rf"{root}\{profile.title()}Profile") for profile in PROFILES}
    settings["private"] = settings["private"] or _values(rf"{root}\StandardProfile")  # its older name
    return Policy(settings, tuple(map(str, _values(rf"{root}\FirewallRules").values())))


def _read(port: int) -> Finding | None:
    with suppress(OSError, psutil.Error):
        if (own := _policy(_OWN)).rules:  # every Windows has hundreds
            # Not sys.executable, which in a virtual environment only starts the program that listens.
            return judge(own, list(map(_policy, _IMPOSED)), _active(), psutil.Process().exe(), port)
    return None


def look(port: int) -> Finding | None:
    """Reads the firewall in a thread. Returns None on other systems, or if Windows will not say."""
    with gevent.Timeout(LONGEST_LOOK, False):
        finding: Finding | None = gevent.get_hub().threadpool.spawn(_read, port).get()
        return finding
    return None
