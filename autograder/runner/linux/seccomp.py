"""The system calls that a worker may make. Every other one fails."""

import ctypes
import errno
import fcntl
import os
import socket
import struct
import tempfile
import termios

import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

# Left out on purpose: socket, connect, new processes, signals, chmod, chown, utime, links,
# truncate, fallocate, shared memory, io_uring, ptrace, and raising a limit.
ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents64 flock
    readlink readlinkat getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename
    renameat mmap munmap mremap mprotect madvise brk mbind get_mempolicy membarrier
    fdatasync sendfile fadvise64 sendto recvfrom
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity sched_getparam
    sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait rt_sigsuspend sigaltstack pause
    restart_syscall alarm setitimer getitimer poll ppoll select pselect6 epoll_create1 epoll_ctl
    epoll_wait epoll_pwait clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time
    times getrusage getrlimit getrandom sysinfo uname getpid getppid gettid getuid geteuid getgid
    getegid
"""
CLONE_THREAD, SOCK_TYPE_MASK = 0x10000, 0xF
PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 22, 2


def compiled() -> bytes:
    """The filter as BPF. Compiling takes milliseconds, so the server does it once."""
    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))
    for call in ALLOWED.split():
        rules.add_rule(ALLOW, call)
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be read; libc then uses clone
    rules.add_rule(ALLOW, "sched_setaffinity", Arg(0, EQ, 0))  # OpenMP aborts without it
    # asyncio wakes itself through a connected pair, which leads nowhere else.
    stream = Arg(1, MASKED_EQ, SOCK_TYPE_MASK, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
    locks = fcntl.F_GETLK, fcntl.F_SETLK  # for SQLite
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC, *locks):
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    # Before its third version, Landlock lets a file that is opened for reading be truncated.
    for call, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(ALLOW, call, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            mask = os.O_TRUNC | os.O_ACCMODE
            rules.add_rule(ALLOW, call, Arg(flags, MASKED_EQ, mask, os.O_TRUNC | mode))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def load(program: bytes) -> None:
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.c_char_p(header))


def prctl(option: int, value: int, pointer: ctypes.c_char_p | None = None) -> None:
    if _libc.prctl(option, ctypes.c_ulong(value), pointer, None, None):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")


_libc = ctypes.CDLL(None, use_errno=True)
