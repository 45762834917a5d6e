#!/bin/sh
# Runs once, in a chroot of the new Debian: gives it an initramfs, a name, a network and the agent.
set -e
kernel=$(ls /usr/lib/modules)
depmod "$kernel"
printf '%s\n' MODULES=list COMPRESS=gzip RESUME=none >/etc/initramfs-tools/conf.d/small
printf '%s\n' nvme ext4 crc32c_generic >>/etc/initramfs-tools/modules
mkinitramfs -o /initrd.img "$kernel"
rm -f /etc/resolv.conf
echo tiltyard >/etc/hostname
echo "127.0.0.1 localhost tiltyard" >/etc/hosts
printf '%s\n' '[Match]' 'Type=ether' '[Network]' 'DHCP=ipv4' >/etc/systemd/network/wired.network
# The wire is the tests' own way in. NetworkManager has only the radios, as on a box with no cable.
printf '%s\n' '[keyfile]' 'unmanaged-devices=type:ethernet' >/etc/NetworkManager/conf.d/wire.conf
printf '%s\n' '[Service]' 'ExecStart=/usr/bin/python3 -I /agent.py' 'Restart=always' 'RestartSec=1' \
    '[Install]' 'WantedBy=multi-user.target' >/etc/systemd/system/agent.service
systemctl enable agent.service systemd-networkd.service
# These would wake up in the middle of a measurement.
systemctl mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer fstrim.timer
systemctl mask hostapd.service
