"""Confining this process before it runs a student's code, and saying what could not be confined."""

import contextlib
import ctypes
import os
import signal
import struct
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path

import twentyone
from twentyone.grading.confinement import seccomp
from twentyone.grading.types import Limits

FILES = (
    "Files are not confined: a submission can read and change whatever your account can, "
    "and may find your environment variables."
)
NETWORK = "The network is not confined: a submission can open connections."
PROCESSES = (
    "Processes are not confined: a submission can signal your other programs, change the "
    "permissions of your files, and start a program that outlives it."
)
RESOURCES = "Memory and file sizes are watched, not capped: a submission can briefly exceed them."

_SYSTEM_FOLDERS = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/proc/cpuinfo")
_OPEN_FILES = 128
_SET_PARENT_DEATH_SIGNAL = 1
_SET_NO_NEW_PRIVILEGES = 38

# Landlock's system calls and rights, from <linux/landlock.h>.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 2, 4, 8, 16, 32
_MAKE_DIR, _MAKE_REG, _MAKE_SYM, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 12, 1 << 13, 1 << 14
_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}  # how many each version knows; later ones know 16


def prepare() -> None:
    """Do the slow part once, so that each forked process need not."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            seccomp.compiled()
        _library_folders()


def confine(scratch: Path, limits: Limits) -> list[str]:
    """Confine this process to its scratch folder. Return a sentence for each thing left open."""
    gaps = []
    if not _took(_limit_resources, limits):
        gaps.append(RESOURCES)
    if sys.platform != "linux":
        _took(_forbid_processes)
        return [f"{gap} (That takes Linux.)" for gap in (FILES, NETWORK, PROCESSES)] + gaps
    _took(seccomp.prctl, _SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    if not _took(_limit_files, scratch):
        gaps.append(f"{FILES} (That takes Landlock, from Linux 5.13.)")
    is_powerless = _took(_drop_capabilities)
    is_filtered = _took(seccomp.enforce)
    if not (is_powerless and is_filtered):
        _took(_forbid_processes)
        gaps += [f"{gap} (That takes seccomp and libseccomp 2.)" for gap in (NETWORK, PROCESSES)]
    return gaps


def _took(measure: Callable[..., None], *arguments: object) -> bool:
    try:
        measure(*arguments)
    except (OSError, ImportError, ValueError):
        return False
    return True


def _lower(name: str, value: int) -> None:
    import resource

    kind = getattr(resource, name)
    ceiling = resource.getrlimit(kind)[1]
    value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
    resource.setrlimit(kind, (value, value))


def _limit_resources(limits: Limits) -> None:
    _lower("RLIMIT_CORE", 0)
    _lower("RLIMIT_NOFILE", _OPEN_FILES)
    _lower("RLIMIT_FSIZE", max(limits.scratch_bytes, limits.result_bytes + 1))
    _lower("RLIMIT_CPU", int(2 * limits.file_seconds) + 1)  # in case nobody is watching any more
    _lower("RLIMIT_AS", limits.memory_bytes)  # last, because macOS refuses it


def _forbid_processes() -> None:
    if sys.platform == "darwin":  # on Linux this limit would forbid threads too
        _lower("RLIMIT_NPROC", 1)


@cache
def _library_folders() -> list[str]:
    """Python, its installed packages and the system's libraries: no folder where people work."""
    python = [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    python += [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib")]
    packages = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    folders = {*_SYSTEM_FOLDERS, *python, *packages, *twentyone.__path__}
    return [folder for folder in folders if os.path.isdir(folder)]


def _limit_files(scratch: Path) -> None:
    version = _landlock(_CREATE_RULESET, None, 0, 1)
    known = (1 << _FILE_RIGHTS.get(version, 16)) - 1
    # Each is two rights, a bit for each, which an older Landlock does not know.
    tcp = 0b11 if version >= 4 else 0
    signals_and_sockets = 0b11 if version >= 6 else 0
    forbidden = struct.pack("=QQQ", known, tcp, signals_and_sockets)
    read, write = _READ_FILE | _READ_DIR, _WRITE_FILE | _TRUNCATE
    arrange = _MAKE_REG | _MAKE_DIR | _MAKE_SYM | _REFER | _REMOVE_FILE | _REMOVE_DIR
    allowed = {
        **dict.fromkeys(_library_folders(), read),
        **dict.fromkeys(filter(os.path.exists, _SYSTEM_FILES), _READ_FILE),
        os.devnull: _READ_FILE | write,
        str(scratch): read | write | arrange,
    }
    with contextlib.ExitStack() as opened:
        rules = _landlock(_CREATE_RULESET, forbidden, len(forbidden), 0)
        opened.callback(os.close, rules)
        for path, rights in allowed.items():
            opened.callback(os.close, place := os.open(path, os.O_PATH))
            _landlock(_ADD_RULE, rules, 1, struct.pack("=Qi", rights & known, place), 0)
        seccomp.prctl(_SET_NO_NEW_PRIVILEGES, 1)
        _landlock(_RESTRICT_SELF, rules, 0)


def _landlock(*arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = seccomp.libc().syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), "Landlock refused")
    return result


def _drop_capabilities() -> None:
    """Give up root's powers, but for passing file permissions: Python may be another user's."""
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)  # version 3, this process
    sets = (ctypes.c_uint32 * 6)()  # effective, permitted, inheritable; then their high halves
    seccomp.libc().capget(header, sets)
    kept = sets[0] & 0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH
    if seccomp.libc().capset(header, (ctypes.c_uint32 * 6)(kept, kept)) < 0:
        raise OSError(ctypes.get_errno(), "capset failed")
