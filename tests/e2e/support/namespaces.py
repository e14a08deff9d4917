"""Gives a test's process, and its children, a part of the machine of their own."""

import ctypes
import fcntl
import os
import socket
import struct
from pathlib import Path

NEW_MOUNTS = 0x00020000
NEW_USER = 0x10000000
NEW_NETWORK = 0x40000000
SET_INTERFACE_FLAGS = 0x8914
UP = 1
PRIVATE_WITH_ALL_BELOW = 1 << 18 | 1 << 14

LIBC = ctypes.CDLL(None, use_errno=True)


def check(result: int, purpose: str) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), f"cannot {purpose}")


def unshare(kind: int) -> None:
    user, group = os.getuid(), os.getgid()
    if LIBC.unshare(kind) != 0:
        check(LIBC.unshare(NEW_USER | kind), "make a namespace")
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")


def leave_the_network() -> None:
    """From now on, this process and its children reach no port of the machine."""
    unshare(NEW_NETWORK)
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))


def mount_small_disk(folder: Path, megabytes: int) -> None:
    unshare(NEW_MOUNTS)
    check(LIBC.mount(None, b"/", None, PRIVATE_WITH_ALL_BELOW, None), "keep mounts private")
    check(LIBC.mount(b"none", bytes(folder), b"tmpfs", 0, b"size=%dm" % megabytes), "mount")


def unmount(folder: Path) -> None:
    check(LIBC.umount(bytes(folder)), "unmount")
