"""A real Slurm on the loopback address. Its nodes are daemons on this machine, and its files lie in one folder."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support import BIN

PATH = os.pathsep.join([str(BIN), os.environ["PATH"], "/usr/sbin"])
PROGRAMS = ("munged", "mungekey", "slurmctld", "slurmd", "sbatch")
# Nodes are named by addresses, since the processes of a training find each other by those names.
SETTINGS = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd-%n.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
KillWait=5
GresTypes=gpu
NodeName=127.0.0.1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]} CPUs=2
NodeName=127.0.0.2 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]} CPUs=1
NodeName=withcards NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[3]} CPUs=16 Gres=gpu:fake:2
PartitionName=main Nodes=127.0.0.1 Default=YES MaxTime=2-00:00:00
PartitionName=urgent Nodes=127.0.0.1 PriorityTier=9
PartitionName=pair Nodes=127.0.0.[1-2]
PartitionName=cards Nodes=withcards MaxTime=4:00:00
"""
NODES = ("127.0.0.1", "127.0.0.2", "withcards")


def is_installed():
    return all(shutil.which(name, path=PATH) for name in PROGRAMS)


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.2)
    return result


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {"SLURM_CONF": str(folder / "slurm.conf"), "PATH": PATH, "OMP_NUM_THREADS": "1"}

    def ask(self, *words, check=True, **options):
        words = list(map(str, words))
        result = subprocess.run(words, env=self.environment, capture_output=True, text=True, check=False, **options)
        assert not (check and result.returncode), result.stderr
        return result.stdout

    def jobs(self, field="%i"):
        return self.ask("squeue", "--noheader", f"--format={field}").splitlines()

    def release(self):
        """Cut short the two minutes for which Slurm holds a requeued job back, and return the jobs that are left."""
        jobs = self.jobs("%i %r")
        for line in jobs:
            if line.endswith("BeginTime"):
                self.ask("scontrol", "update", f"JobId={line.split()[0]}", "StartTime=now", check=False)
        return jobs

    def drain(self):
        wait_until(lambda: not self.release(), seconds=1800)

    def cancel_all(self):
        if jobs := self.jobs():
            self.ask("scancel", *jobs, check=False)
        wait_until(lambda: not self.jobs())


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def running_cluster():
    # A socket's path must be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory() as name, ExitStack() as daemons:
        folder = Path(name)
        cluster = Cluster(folder)

        def start(*words):
            daemon = subprocess.Popen(
                words, env=cluster.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            daemons.callback(daemon.wait)
            daemons.callback(daemon.terminate)

        host = socket.gethostname().partition(".")[0]
        settings = SETTINGS.format(folder=folder, host=host, user=getpass.getuser(), ports=free_ports(4))
        (folder / "slurm.conf").write_text(settings)
        # Slurm takes any file for a card.
        (folder / "gres.conf").write_text(f"NodeName=withcards Name=gpu Type=fake File={folder}/card[0-1]\n")
        for card in ("card0", "card1"):
            (folder / card).symlink_to("/dev/null")
        cluster.ask("mungekey", "--create", f"--keyfile={folder}/munge.key")
        files = (f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed", "log"))
        start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
        wait_until((folder / "munge.socket").exists, seconds=30)
        start("slurmctld", "-D")
        for node in NODES:
            start("slurmd", "-D", "-N", node)
        wait_until(lambda: set(cluster.ask("sinfo", "--noheader", "--format=%T", check=False).split()) == {"idle"}, 90)
        try:
            yield cluster
        finally:
            cluster.cancel_all()
