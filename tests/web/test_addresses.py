import pytest

from workshop.web.addresses import Address, Network, ranked

LOOPBACK = Address("127.0.0.1", "lo")


@pytest.mark.parametrize(
    ("wifi", "others"),
    [
        (
            ("192.168.1.20", "wlp3s0"),
            [("172.17.0.1", "docker0"), ("10.8.0.2", "tun0"), ("172.18.0.1", "br-3f2a")],
        ),
        (
            ("172.20.10.2", "en0"),
            [("100.101.2.3", "utun4"), ("169.254.3.4", "en5"), ("192.168.64.1", "bridge100")],
        ),
        (("10.1.2.3", "Wi-Fi"), [("172.29.0.1", "vEthernet (WSL)"), ("192.168.56.1", "乙太網路 2")]),
        (("192.168.137.1", "區域連線* 10"), [("10.1.2.3", "Wi-Fi"), ("10.9.9.9", "乙太網路")]),
        (
            ("163.21.4.5", "乙太網路"),
            [("192.168.56.1", "乙太網路 2"), ("192.168.57.1", "乙太網路 3", "0A-00-27-00-00-0C")],
        ),
        (("163.21.4.5", "eth0"), [("172.17.0.1", "docker0"), ("100.64.0.9", "Tailscale")]),
    ],
)
def test_the_classrooms_network_comes_before_a_vpn_or_docker(wifi, others):
    assert ranked([LOOPBACK, *(Address(*other) for other in others), Address(*wifi)])[0] == Address(*wifi)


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
