"""The system calls that a submission may make, enforced by Linux through libseccomp.

They are enough to compute, start threads and use files (Landlock decides which). Everything else
fails with "Operation not permitted": sockets, new processes, signals, changes of owner or mode.
"""

import ctypes
import errno
import os
from collections.abc import Iterator
from functools import cache

_ALWAYS = """
    read write readv writev pread64 pwrite64 lseek _llseek close close_range dup dup2 dup3
    pipe pipe2 sendfile copy_file_range fsync fdatasync ftruncate ftruncate64 fadvise64
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat
    brk mmap mmap2 munmap mremap mprotect madvise mbind get_mempolicy membarrier
    futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack alarm setitimer getitimer pause restart_syscall exit exit_group
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    clock_nanosleep_time64 clock_gettime64 clock_getres_time64
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom getsockname
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrlimit ugetrlimit
    getrandom uname sysinfo
"""

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_MASKED_EQUAL = 7
_CLONE_THREAD = 0x10000
_WHOLE = 0xFFFFFFFF
_SET_NO_NEW_PRIVILEGES, _SET_SECCOMP, _FILTER_MODE = 38, 22, 2
_INSTRUCTION_BYTES = 8


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


class _Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _sometimes() -> Iterator[tuple[str, int, int, int]]:
    """(call, argument, mask, value): the call is allowed when `argument & mask == value`."""
    import fcntl
    import termios

    yield "clone", 0, _CLONE_THREAD, _CLONE_THREAD  # a thread, never a process
    yield "prlimit64", 0, _WHOLE, 0  # its own limits
    yield "socketpair", 1, 0xF, 1  # a stream to itself, which asyncio needs
    for request in (termios.TCGETS, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX):
        yield "ioctl", 1, _WHOLE, request
    for command in (*range(fcntl.F_SETFL + 1), fcntl.F_DUPFD_CLOEXEC):
        yield "fcntl", 1, _WHOLE, command
        yield "fcntl64", 1, _WHOLE, command
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for call, flags in (("open", 1), ("openat", 2)):
        yield call, flags, os.O_TRUNC, 0
        yield call, flags, os.O_ACCMODE, os.O_WRONLY
        yield call, flags, os.O_ACCMODE, os.O_RDWR


@cache
def compiled() -> bytes:
    """The filter as the kernel takes it. Raises OSError without libseccomp."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.EPERM))

    def add(action: int, call: str, *when: _Comparison) -> None:
        number = library.seccomp_syscall_resolve_name(call.encode())
        if number >= 0:  # not every processor has every call
            conditions = (_Comparison * len(when))(*when)
            _succeed(library.seccomp_rule_add_array(rules, action, number, len(when), conditions))

    for call in _ALWAYS.split():
        add(_ALLOW, call)
    for call, argument, mask, value in _sometimes():
        add(_ALLOW, call, _Comparison(argument, _MASKED_EQUAL, mask, value))
    add(_FAIL_WITH | errno.ENOSYS, "clone3")  # a filter cannot see its flags; libc then uses clone
    # A pipe holds the few kilobytes. The disk may be full, and conda's Python has no memfd_create.
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe:
        with open(writing, "wb"):
            _succeed(library.seccomp_export_bpf(rules, writing))
        library.seccomp_release(rules)
        return pipe.read()


def _succeed(status: int) -> None:
    if status < 0:
        raise OSError(-status, os.strerror(-status))


def enforce() -> None:
    """Put this process under the filter, for good."""
    program = _Filter(len(compiled()) // _INSTRUCTION_BYTES, compiled())
    prctl(_SET_NO_NEW_PRIVILEGES, 1)
    prctl(_SET_SECCOMP, _FILTER_MODE, ctypes.addressof(program))


@cache
def libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def prctl(option: int, first: int, second: int = 0) -> None:
    if libc().prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))) < 0:
        _succeed(-ctypes.get_errno())
