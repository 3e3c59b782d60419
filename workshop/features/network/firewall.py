"""Whether Windows' firewall lets devices in, judged from its stored settings and rules.

Their keywords are the same in every language of Windows, unlike the output of netsh.
"""

import ntpath
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from msgspec import Struct

Profile = Literal["domain", "private", "public"]
PROFILES: tuple[Profile, ...] = ("domain", "private", "public")
Verdict = Literal["overruled", "shut", "blocked", "not_allowed", "unsure", "open"]  # the worst first

_TCP = "6"
# A rule with one of these is for a Windows service, a Store app or a kind of tunnel.
_FOR_OTHERS = ("svc", "apppkgid", "pfn", "luown", "ttk")
# Any other keyword narrows a rule in a way that cannot be judged from here.
_UNDERSTOOD = {
    *("action", "active", "dir", "protocol", "profile", "app", "lport", "lport2_10", "ra4", "ra6"),
    *("name", "desc", "embedctxt", "defer", "edge", "platform", "platform2"),
}


class Policy(Struct, frozen=True):
    """A set of firewall settings and rules: the laptop's own, or one that the school imposes."""

    settings: Mapping[Profile, Mapping[str, object]] = {}
    rules: tuple[str, ...] = ()  # such as "v2.30|Action=Block|Active=TRUE|Dir=In|App=C:\\a.exe|"


class Finding(Struct, frozen=True):
    program: str
    verdicts: Mapping[Profile, Verdict]
    active: tuple[Profile, ...]  # none if Windows would not say

    @property
    def verdict(self) -> Verdict:
        """Returns one verdict for all active networks: `unsure` if only some of them may be open."""
        found = [self.verdicts[profile] for profile in self.active or PROFILES]
        if len(set(found)) > 1 and {"open", "unsure"} & set(found):
            return "unsure"
        return min(found, key=get_args(Verdict).index)

    @property
    def stops_devices(self) -> bool:
        return self.verdict not in ("open", "unsure")

    @property
    def open_if_private(self) -> bool:
        """Whether devices would get in if the network were private. Windows calls a new Wi-Fi public."""
        closed = self.verdicts["public"] != "open" and "public" in (self.active or PROFILES)
        return closed and self.verdicts["private"] == "open"


def _fields(rule: str) -> dict[str, list[str]]:
    fields = defaultdict(list)
    for part in rule.lower().split("|")[1:]:
        if part:
            key, _, value = part.partition("=")
            fields[key].append(value)
    return dict(fields)


def _has_port(ports: str, port: int) -> bool:
    first, _, last = ports.partition("-")
    return first.isdecimal() and (last or first).isdecimal() and int(first) <= port <= int(last or first)


def _concerns(rule: dict[str, list[str]], program: str, port: int) -> bool:
    ports = [each for key, values in rule.items() if key.startswith("lport") for each in values]
    programs = [ntpath.normcase(ntpath.expandvars(each)) for each in rule.get("app", [])]
    return (
        (rule.get("active"), rule.get("dir")) == (["true"], ["in"])
        and _TCP in rule.get("protocol", [_TCP])
        and (not programs or ntpath.normcase(program) in programs)
        and (not ports or any(_has_port(each, port) for each in ports))
        and not any(key.startswith(_FOR_OTHERS) for key in rule)
    )


def _effect(rule: dict[str, list[str]]) -> str:
    """Returns a rule's action, with a question mark if it holds for only some devices."""
    for_all = "localsubnet" in rule.get("ra4", ["localsubnet"]) and rule.keys() <= _UNDERSTOOD
    return ("block" if rule.get("action") == ["block"] else "allow") + ("" if for_all else "?")


def _effects(rules: Iterable[str], program: str, port: int) -> dict[Profile, set[str]]:
    ours = [rule for rule in map(_fields, rules) if _concerns(rule, program, port)]
    return {
        profile: {_effect(rule) for rule in ours if profile in rule.get("profile", PROFILES)}
        for profile in PROFILES
    }


def _verdict(settings: Mapping[str, object], own: set[str], imposed: set[str]) -> Verdict:
    if settings.get("EnableFirewall") == 0:
        return "open"
    if settings.get("DoNotAllowExceptions") == 1:
        return "shut"
    own_rules_count = settings.get("AllowLocalPolicyMerge") != 0
    effects = imposed | own if own_rules_count else imposed
    if "block" in effects:  # which beats any rule that allows
        return "overruled" if "block" in imposed else "blocked"
    if "allow" in effects or settings.get("DefaultInboundAction") == 0:
        return "unsure" if "block?" in effects else "open"
    if "allow?" in effects:
        return "unsure"
    return "not_allowed" if own_rules_count else "overruled"


def judge(
    own: Policy, imposed: list[Policy], active: tuple[Profile, ...], program: str, port: int
) -> Finding:
    own_effects = _effects(own.rules, program, port)
    imposed_effects = _effects((rule for policy in imposed for rule in policy.rules), program, port)
    verdicts = {}
    for profile in PROFILES:
        settings = {k: v for policy in (own, *imposed) for k, v in policy.settings.get(profile, {}).items()}
        verdicts[profile] = _verdict(settings, own_effects[profile], imposed_effects[profile])
    return Finding(program, verdicts, active)
