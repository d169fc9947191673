"""Which network the players' codes lead to."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from secrets import token_hex

import ifaddr
import pytest

from slagbord.campaigns import create_campaign
from slagbord.web import network
from slagbord.web.server_state import ServerState
from tests.web import tables

# The adapter that the phones can reach comes first: its address, its name, and Windows' description.
LAPTOPS = {
    "Windows": [
        ("10.0.0.23/24", "Trådlöst nätverk", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("192.168.56.1/24", "Ethernet 2", "VirtualBox Host-Only Ethernet Adapter"),
        ("192.168.137.1/24", "Anslutning* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
        ("172.29.0.1/20", "vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter"),
        ("192.168.0.9/24", "Ethernet", "Realtek PCIe GbE Family Controller"),
    ],
    "Windows by cable": [
        ("192.168.68.104/22", "Ethernet", "Realtek PCIe GbE Family Controller"),
        ("192.168.8.6/24", "Anslutning", "TAP-Windows Adapter V9"),
        ("169.254.3.4/16", "Wi-Fi", "Intel(R) Wireless-AC 9560"),
    ],
    "a Mac on a phone's hotspot": [
        ("172.20.10.2/28", "en0"),
        ("10.8.0.6/24", "utun4"),
        ("192.168.64.1/24", "bridge100"),
    ],
    "Linux": [
        ("192.168.86.30/24", "wlp3s0"),
        ("192.168.56.1/24", "vboxnet0"),
        ("172.17.0.1/16", "docker0"),
        ("127.0.0.1/8", "lo"),
    ],
    "unknown names": [("10.0.0.23/24", "eth0"), ("192.168.2.2/32", "office"), ("192.168.56.1/24", "lab")],
}
PHONE = """
import sys, httpx
with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as phone:
    table = phone.get(sys.argv[1])
    print(table.status_code, table.url.path, phone.get(table.url.join("/table/invite")).status_code)
"""


def adapter(interface, name, description=None):
    address, prefix = interface.split("/")
    return ifaddr.Adapter(name, description or name, [ifaddr.IP(address, int(prefix), name)])


@pytest.mark.parametrize("laptop", LAPTOPS)
def test_the_real_network_comes_first(laptop, monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*each) for each in LAPTOPS[laptop][::-1]])
    interface, name, *_ = LAPTOPS[laptop][0]
    assert next(iter(network.networks().items())) == (interface.partition("/")[0], name)
    assert not any(each.startswith(("127.", "169.254.")) for each in network.networks())


def test_the_game_master_chooses_another_network_and_it_is_remembered(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2", "127.0.0.3"])
    server_state = tables.server_state_with(tmp_path, "vern")
    with tables.in_process(server_state) as table:
        table.client.get(server_state.link)

        def shown():
            return set(re.findall(r"http://([\d.]+):\d+/join/", table.client.get("/table/invite").text))

        table.client.post("/table/invite")
        assert shown() == {"127.0.0.2"}
        table.client.post("/table/invite/network", data={"address": "127.0.0.3"})
        assert shown() == {"127.0.0.3"}
        refusal = table.client.post("/table/invite/network", data={"address": "127.0.0.4"}).json()
        assert "no longer open" in refusal["problem"]
        assert shown() == {"127.0.0.3"}
    (later := ServerState(tmp_path)).invite()
    assert later.addresses == ["127.0.0.3", "127.0.0.2"]


@pytest.fixture
def laptop_and_phone():
    """Two new network namespaces that share a Wi-Fi. The laptop also has VirtualBox and a VPN."""

    def ip(line):
        subprocess.run(["ip", *line.split()], check=True, capture_output=True)

    laptop, phone = (f"slagbord-{who}-{token_hex(4)}" for who in ("laptop", "phone"))
    with ExitStack() as made:
        if not shutil.which("ip"):
            pytest.skip("This needs Linux's ip command.")
        try:
            for name in (laptop, phone):
                ip(f"netns add {name}")
                made.callback(ip, f"netns delete {name}")
            ip(f"-n {laptop} link add wlan0 type veth peer name wlan0 netns {phone}")
        except subprocess.CalledProcessError:
            pytest.skip("This user may not make network namespaces.")
        ip(f"-n {laptop} link add vboxnet0 type veth peer name tun0")
        ip(f"-n {laptop} link set lo up")
        for name, device, address in [
            (laptop, "vboxnet0", "192.168.56.1"),
            (laptop, "tun0", "10.8.0.6"),
            (laptop, "wlan0", "172.20.10.2"),
            (phone, "wlan0", "172.20.10.3"),
        ]:
            ip(f"-n {name} address add {address}/24 dev {device}")
            ip(f"-n {name} link set {device} up")
        yield [("ip", "netns", "exec", name, sys.executable) for name in (laptop, phone)]


def test_a_phone_on_the_wi_fi_joins_by_the_invitation(laptop_and_phone, tmp_path):
    on_laptop, on_phone = laptop_and_phone
    create_campaign(file := tmp_path / "saga.slagbord", "vern", demo=True).close()
    command = [*on_laptop, "-m", "slagbord", "serve", file, "--lan", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            server.stdout.readline()
            link = server.stdout.readline().split()[-1]
            assert link.startswith("http://172.20.10.2:8420/join/")
            seen = subprocess.check_output([*on_phone, "-c", PHONE, link], text=True)
            assert seen.split() == ["200", "/table", "403"]
        finally:
            server.terminate()
