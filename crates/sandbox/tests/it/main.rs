//! The address rule alone. Nothing here opens a connection; the binary's tests cover the rest.

#![allow(clippy::unwrap_used, reason = "tests")]

use tiltyard_sandbox::is_public;

#[test]
fn only_routed_addresses_are_public_however_they_are_spelt() {
    let private = "0.0.0.0 10.255.0.1 100.64.0.1 127.8.8.8 169.254.169.254 172.31.255.255 192.168.0.1 198.19.0.1 \
                   224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 \
                   64:ff9b::a9fe:a9fe 2002:7f00:1:: 2001::1";
    let public =
        "9.255.255.255 11.0.0.0 100.128.0.0 172.32.0.0 192.169.0.0 ::ffff:11.0.0.0 64:ff9b::b00:0 2600::";
    for (addresses, expected) in [(private, false), (public, true)] {
        for address in addresses.split(' ') {
            assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
        }
    }
}
