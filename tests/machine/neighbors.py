"""A router and a phone beside the guest's box: simulated radios, each in a network namespace of its own."""

from hashlib import pbkdf2_hmac
from shlex import quote

from tests.machine.guest import eventually

RADIOS = """
modprobe mac80211_hwsim radios=3
udevadm settle
for each in router:1 phone:2; do
    ip netns add ${each%:*}
    iw phy phy${each#*:} set netns name ${each%:*}
done
ip -n router address add 192.168.77.1/24 dev wlan1
systemd-run --quiet --unit router-dhcp ip netns exec router dnsmasq --keep-in-foreground --port=0 --no-ping \\
    --pid-file= --leasefile-ro --dhcp-authoritative --dhcp-range=192.168.77.50,192.168.77.50
"""
BOX_ON_ROUTER = "192.168.77.50"
FETCH = """
import sys, urllib.request as web
request = web.Request(sys.argv[1], headers={"Authorization": f"Bearer {sys.argv[2]}"})
print(web.urlopen(request, timeout=60).read().decode())
"""


class Neighbors:
    def __init__(self, guest):
        self._guest = guest
        guest.run(RADIOS)

    def start_router(self, name, key, *more):
        lines = ["interface=wlan1", "hw_mode=g", "channel=6", f"ssid2={name.encode().hex()}", *more]
        lines += ["wpa=2", "rsn_pairwise=CCMP", f"wpa_passphrase={key}"] if key else []
        self._start("router", "hostapd", lines)
        eventually(lambda: "ssid" in self._guest.run("ip netns exec router iw dev"), "the router's start")

    def put_phone_on(self, name, key):
        """Gives whether it was let in, and given an address."""
        psk = pbkdf2_hmac("sha1", key.encode(), name.encode(), 4096, 32).hex()
        lines = ["network={", f"ssid={name.encode().hex()}", f"psk={psk}", "}"]
        self._start("phone", "wpa_supplicant -i wlan2 -c", lines)

        def verdict():
            run = "$(systemctl show --value --property InvocationID phone)"
            said = self._guest.run(f"journalctl --output cat _SYSTEMD_INVOCATION_ID={run}")
            return next((word for word in ("EVENT-CONNECTED", "WRONG_KEY") if word in said), None)

        if eventually(verdict, "the phone's handshake") == "WRONG_KEY":
            return False
        self._guest.run("ip netns exec phone /usr/lib/klibc/bin/ipconfig -t 60 -c dhcp wlan2")
        return True

    def fetch(self, who, url):
        password = '"$(tiltyard password 2>/dev/null)"'
        return self._guest.run(f"ip netns exec {who} python3 -c {quote(FETCH)} {url} {password}")

    def switch_off(self, who):
        self._guest.attempt(f"systemctl stop {who}")

    def _start(self, who, program, lines):
        self.switch_off(who)
        self._guest.run(f"printf '%s\\n' {' '.join(map(quote, lines))} >/run/{who}.conf")
        self._guest.run(
            f"systemd-run --quiet --collect --unit {who} ip netns exec {who} {program} /run/{who}.conf"
        )
