"""What a network adapter is, as the system knows it. A VPN can call its adapter anything."""

import ctypes
import re
import sys
from functools import lru_cache
from pathlib import Path
from typing import Literal

Adapter = Literal["wifi", "wired", "virtual"]

_SYS = Path("/sys/class/net")
_IEEE_802_11, _BLUETOOTH = 71, 10  # Windows' IF_TYPE, and its NDIS_PHYSICAL_MEDIUM
# The adapters that VirtualBox and VMware give their host can claim to be hardware.
_VIRTUAL_MAKERS = ("0a0027", "005056c0")


class WindowsRow(ctypes.Structure):
    """MIB_IF_ROW2, of netioapi.h."""

    _fields_ = (
        ("InterfaceLuid", ctypes.c_uint64),
        ("_names_and_addresses", ctypes.c_byte * 1120),
        ("Type", ctypes.c_uint32),
        ("TunnelType", ctypes.c_uint32),
        ("MediaType", ctypes.c_uint32),
        ("PhysicalMediumType", ctypes.c_uint32),
        ("AccessType", ctypes.c_uint32),
        ("DirectionType", ctypes.c_uint32),
        ("HardwareInterface", ctypes.c_uint8, 1),
        ("_states_and_counts", ctypes.c_byte * 199),
    )


@lru_cache(maxsize=64)
def adapter(name: str, mac: str) -> Adapter:
    """Returns an adapter's kind: Wi-Fi, wired or virtual. `name` is as psutil gives it."""
    digits = re.sub("[:-]", "", mac.lower())
    if not digits.strip("0") or digits.startswith(_VIRTUAL_MAKERS):  # a tunnel has no MAC address
        return "virtual"
    if sys.platform == "win32":
        row, helper = WindowsRow(), ctypes.WinDLL("iphlpapi")
        # The row begins with the adapter's id, which the first call fills in.
        failed = helper.ConvertInterfaceAliasToLuid(name, ctypes.byref(row))
        return "wired" if failed or helper.GetIfEntry2(ctypes.byref(row)) else on_windows(row)
    return on_linux(_SYS / name) if _SYS.is_dir() else on_macos(name)


def on_windows(row: WindowsRow) -> Adapter:
    if not row.HardwareInterface or row.PhysicalMediumType == _BLUETOOTH:
        return "virtual"
    return "wifi" if row.Type == _IEEE_802_11 else "wired"


def on_linux(folder: Path) -> Adapter:
    """Returns an adapter's kind on Linux. A bridge, a bond or a VLAN is whatever it stands on."""
    if (folder / "phy80211").exists() or (folder / "wireless").exists():
        return "wifi"
    if (folder / "device").exists():
        return "wired"
    return next((kind for kind in map(on_linux, folder.glob("lower_*")) if kind != "virtual"), "virtual")


def on_macos(name: str) -> Adapter:
    """Returns an adapter's kind on macOS, by its name: hardware is `en`, and a MacBook's first is Wi-Fi."""
    if not re.fullmatch(r"en\d+", name):
        return "virtual"
    return "wifi" if name == "en0" else "wired"
