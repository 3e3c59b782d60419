"""Verdicts on rules in the form in which Windows stores them."""

import pytest

from workshop.features.network.firewall import Policy, judge

PROGRAM = r"C:\Users\老師\桌面 (1)\Workshop\Workshop.exe"
OURS = f"App={PROGRAM.lower()}"


def rule(action, *fields):
    return "|".join(("v2.30", f"Action={action}", "Active=TRUE", "Dir=In", *fields, "Name=Workshop", ""))


ALLOW, CANCELLED = rule("Allow", "Protocol=6", OURS), rule("Block", "Protocol=6", "Profile=Public", OURS)
AT_HOME = rule("Allow", "Protocol=6", "Profile=Private", OURS, "Defer=User")
NOT_ABOUT_US = (
    rule("Allow", "Protocol=17", OURS),
    rule("Allow", "Protocol=6", r"App=C:\other.exe"),
    rule("Allow", "Protocol=6", "LPort=RPC", "LPort2_10=9000-9010"),
    rule("Allow", "AppPkgId=S-1-15-2-1", "LUOwn=S-1-5-21-1"),
    rule("Allow", "Svc=dhcp"),
    ALLOW.replace("TRUE", "FALSE"),
    ALLOW.replace("Dir=In", "Dir=Out"),
    "",
)


def found(rules=(), settings=None, imposed=None, active=("public",)):
    own = Policy({"public": settings or {}}, (*NOT_ABOUT_US, *rules))
    return judge(own, [imposed or Policy()], active, PROGRAM, 8420)


@pytest.mark.parametrize(
    ("rules", "settings", "verdict"),
    [
        ([], {}, "not_allowed"),
        ([AT_HOME], {}, "not_allowed"),
        ([ALLOW], {}, "open"),
        ([rule("Allow", "Protocol=6", "LPort2_10=8000-9000", "RA4=LocalSubnet")], {}, "open"),
        ([rule("Allow", r"App=%HOME_OF_HERS%\桌面 (1)\Workshop\Workshop.exe")], {}, "open"),
        ([ALLOW, CANCELLED], {}, "blocked"),
        ([CANCELLED], {"EnableFirewall": 0}, "open"),
        ([], {"DefaultInboundAction": 0}, "open"),
        ([ALLOW], {"DoNotAllowExceptions": 1}, "shut"),
        ([rule("Allow", OURS, "RA4=10.0.0.0/255.0.0.0")], {}, "unsure"),
        ([ALLOW, rule("Block", "IFType=Wireless")], {}, "unsure"),
    ],
)
def test_the_laptops_own_rules(monkeypatch, rules, settings, verdict):
    monkeypatch.setenv("home_of_hers", r"C:\Users\老師")
    assert found(rules, settings).verdict == verdict


def test_the_schools_policy_comes_first():
    only_ours = {"public": {"AllowLocalPolicyMerge": 0}}
    assert found([ALLOW], imposed=Policy(only_ours)).verdict == "overruled"
    assert found([ALLOW], imposed=Policy({}, (CANCELLED,))).verdict == "overruled"
    assert found([CANCELLED], imposed=Policy(only_ours, (ALLOW,))).verdict == "open"
    switched_on = Policy({"public": {"EnableFirewall": 1}})
    assert found([CANCELLED], {"EnableFirewall": 0}, switched_on).verdict == "blocked"


def test_it_claims_no_more_than_it_knows_of_the_network():
    assert found([AT_HOME]).open_if_private
    assert found([AT_HOME], active=("private",)).verdict == "open"
    assert found([AT_HOME], active=("private", "public")).verdict == "unsure"
    assert found([AT_HOME], active=()).verdict == "unsure"
    assert found([CANCELLED], active=()).verdict == "blocked"
