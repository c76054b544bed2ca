"""Three hosts on one machine: each has its own network namespace and sees only its own disk."""

import os
import shutil
import subprocess
import unittest

from harness import main
from mpi_harness import SMALL, MpiTest

HOSTS = (1, 2, 3)
PREFIX = f"chomp-{os.getpid()}"

# It stands in for ssh. `ip netns exec` gives the command mounts of its own.
AGENT = """#!/bin/sh
n=${{1##*.}}
shift
exec ip netns exec {prefix}-$n unshare --uts sh -ec "
  hostname host$n
  mount --bind {dir}/disks/$n {dir}/local
  mount -t tmpfs hidden {dir}/disks
  $*"
"""


def ip(namespace, words):
    subprocess.run(["ip", "-n", f"{PREFIX}-{namespace}", *words.split()], check=True)


@unittest.skipUnless(os.geteuid() == 0, "network namespaces need root")
class Namespaces(MpiTest):
    def setUp(self):
        super().setUp()
        for name in ("head", *HOSTS):
            subprocess.run(["ip", "netns", "add", f"{PREFIX}-{name}"], check=True)
            self.addCleanup(subprocess.run, ["ip", "netns", "delete", f"{PREFIX}-{name}"])
            ip(name, "link set lo up")
        ip("head", "link add switch up type bridge")
        ip("head", "address add 10.77.0.254/24 dev switch")
        for n in HOSTS:
            ip("head", f"link add port{n} up master switch type veth peer eth0 netns {PREFIX}-{n}")
            ip(n, f"address add 10.77.0.{n}/24 dev eth0")
            ip(n, "link set eth0 up")
            (self.dir / "disks" / str(n)).mkdir(parents=True)
        (self.dir / "local").mkdir()
        agent = self.dir / "agent"
        agent.write_text(AGENT.format(prefix=PREFIX, dir=self.dir))
        agent.chmod(0o755)
        self.launcher = ["ip", "netns", "exec", f"{PREFIX}-head", "mpirun", "--bind-to", "none",
                         "--mca", "plm_rsh_agent", agent, "--mca", "plm_rsh_no_tree_spawn", 1,
                         "--mca", "pml", "ob1", "--mca", "btl", "tcp,self", "-x", "ASAN_OPTIONS",
                         "--host", ",".join(f"10.77.0.{n}" for n in HOSTS)]

    def bytes_on_the_wire(self):
        command = ["cat", "/sys/class/net/eth0/statistics/tx_bytes"]
        return sum(int(subprocess.check_output(["ip", "netns", "exec", f"{PREFIX}-{n}", *command]))
                   for n in HOSTS)

    def test_ranks_with_their_own_disks_solve_over_tcp(self):
        options = [*SMALL, "--db", self.dir / "local" / "store"]
        self.solve_like_one_process(3, "12x12", *options)
        summary = self.solve_like_one_process(3, "12x14", *options)
        self.assertGreater(self.bytes_on_the_wire(), summary["sent_bytes"])
        self.assertGreater(summary["sent_bytes"], summary["p_positions"])

        stores = [self.dir / "disks" / str(n) / "store" for n in HOSTS]
        for shard, store in enumerate(stores):
            self.assertEqual(sorted(os.listdir(store)), ["chomp-manifest", f"shard-{shard}"])
            shutil.copytree(store, self.db, dirs_exist_ok=True)
        self.refused(4, "shard-0 is missing", "query", "5,3", "--db", stores[1])
        self.chomp("check", "--full")

        for lost in (2, 0):  # A rank that comes back with an empty disk must not start afresh.
            stores[lost].rename(self.dir / "aside")
            self.mpi(3, "12x15", *options, code=4)
            self.assertIn(f"shard-{lost} is missing", self.stderr)
            self.assertFalse(stores[lost].exists())
            (self.dir / "aside").rename(stores[lost])


if __name__ == "__main__":
    main()
