"""What a process and its descendants are using: from /proc on Linux, and from psutil elsewhere."""

import os
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    pid: int
    cpu: float  # seconds, with those of its children that have ended
    memory: int
    queueing: bool = False  # held up by the machine, and not asleep of its own accord


def family_of(pid: int, alone: bool = False) -> list[Usage]:
    """A process first, then its descendants, unless it is known to have none. Empty if gone."""
    return (_from_proc if sys.platform == "linux" else _from_psutil)(pid, alone)


def _from_proc(pid: int, alone: bool) -> list[Usage]:
    pids = [pid] if alone else [int(name) for name in os.listdir("/proc") if name.isdigit()]
    family: list[Usage] = []
    children: dict[int, list[Usage]] = defaultdict(list)
    for each in pids:
        with suppress(OSError, IndexError):  # it has just ended
            fields = Path(f"/proc/{each}/stat").read_bytes().rpartition(b")")[2].split()
            cpu = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            memory = int(fields[21]) * os.sysconf("SC_PAGE_SIZE")
            usage = Usage(each, cpu, memory, queueing=fields[0] in (b"R", b"D", b"T"))
            (family if each == pid else children[int(fields[1])]).append(usage)
    for member in family:
        family += children.pop(member.pid, [])
    return family


def _from_psutil(pid: int, alone: bool) -> list[Usage]:
    import psutil

    family = []
    is_busy = psutil.cpu_percent() > 90  # only Linux tells waiting for a turn from sleep
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        for each in [head] if alone else [head, *head.children(recursive=True)]:
            with suppress(psutil.Error):
                cpu, memory = sum(each.cpu_times()[:4]), each.memory_info().rss
                family.append(Usage(each.pid, cpu, memory, is_busy))
    return family
