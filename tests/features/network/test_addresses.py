import ctypes

import pytest

from tests.web.laptop import WIFI, laptop_at
from workshop.web import adapters
from workshop.web.addresses import Address, Network, own_addresses, ranked

LOOPBACK = Address("127.0.0.1", "lo")


@pytest.mark.parametrize(
    ("kind", "hardware", "medium", "adapter"),
    [
        (71, True, 9, "wifi"),
        (6, True, 14, "wired"),
        (53, False, 0, "virtual"),  # NordLynx, WireGuard, Tailscale
        (6, False, 0, "virtual"),  # Hyper-V, or a VPN that poses as Ethernet
        (6, True, 10, "virtual"),  # Bluetooth
    ],
)
def test_windows_says_what_an_adapter_is(kind, hardware, medium, adapter):
    row = adapters.WindowsRow(Type=kind, HardwareInterface=hardware, PhysicalMediumType=medium)
    assert adapters.on_windows(row) == adapter
    assert (ctypes.sizeof(row), adapters.WindowsRow.Type.offset) == (1352, 1128)


def test_linux_and_macos_say_what_an_adapter_is(tmp_path):
    for path in ("a/device", "a/phy80211", "wlan9/device", "br0/lower_eth0/device", "eth7/lower_veth1"):
        (tmp_path / path).mkdir(parents=True)
    found = [adapters.on_linux(tmp_path / name) for name in ("a", "wlan9", "br0", "eth7")]
    assert found == ["wifi", "wired", "wired", "virtual"]
    found = [adapters.on_macos(name) for name in ("en0", "en7", "utun4", "bridge101", "feth12")]
    assert found == ["wifi", "wired", "virtual", "virtual", "virtual"]


@pytest.mark.parametrize(("name", "mac"), [("NordLynx", ""), ("Wi-Fi 2", ""), ("en3", "0A-00-27-00-00-0C")])
def test_a_vpn_comes_after_the_cable_whatever_it_is_called(name, mac):
    cable = Address("163.21.4.5", "乙太網路")
    vpn = Address("10.5.0.2", name, mac, adapters.adapter(name, mac))
    assert ranked([LOOPBACK, vpn, cable]) == [cable, vpn, LOOPBACK]
    hotspot = Address("192.168.137.1", "區域連線* 10", adapter="virtual")
    assert ranked([vpn, cable, WIFI, hotspot]) == [hotspot, WIFI, cable, vpn]


def test_this_computers_loopback_is_no_hardware():
    assert [one.adapter for one in own_addresses() if one.ip == "127.0.0.1"] == ["virtual"]


@pytest.mark.parametrize(("adapter", "warned"), [("virtual", True), ("wired", False)])
def test_the_check_warns_that_windows_hotspot_is_too_small_for_a_class(tmp_path, adapter, warned):
    with laptop_at(tmp_path, Address("192.168.137.1", "Shared", adapter=adapter), WIFI) as laptop:
        assert ("takes only 8 devices" in laptop.teacher.read("/console/check")) == warned


def test_the_qr_code_follows_a_new_address_and_the_console_is_told():
    home, school, cable = (
        Address("192.168.1.20", "wlan0"),
        Address("10.1.2.3", "wlan0"),
        Address("10.9.9.9", "eth0"),
    )
    network = Network("0.0.0.0", 8420, None)
    network.refresh([home, LOOPBACK])
    network.choose(home.ip)
    assert not network.moved
    network.refresh([school, cable, LOOPBACK])
    assert network.moved
    assert network.scan_url("/join/123456") == "http://10.1.2.3:8420/join/123456?openExternalBrowser=1"
    network.choose(cable.ip)
    assert (network.url, network.moved) == ("http://10.9.9.9:8420", False)
    network.refresh([LOOPBACK])
    assert network.unreachable
