import resource

from harness import main
from mpi_harness import MpiTest


class Memory(MpiTest):
    def test_each_rank_stays_within_the_bound(self):
        # Unbounded, each rank would keep 80 MB of lists.
        table = self.mpi(2, "19x19", "--memory", "72M", "--threads", 1, "--format", "tsv")
        self.assertIn("13\t16\t5\t6\n13\t16\t11\t5\n", table)
        largest_process = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        self.assertLessEqual(largest_process, 72 * 1024)


if __name__ == "__main__":
    main()
