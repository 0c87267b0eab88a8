// The cores and memory that bni takes by default, on made-up machines.
#include "support/harness.hpp"
#include "support/system.hpp"

namespace bni::allotment_test {

class Allotment : public testing::Test {
protected:
    void SetUp() override { leave_slurm(); }
    void TearDown() override { leave_slurm(); }

    test::Scratch root_;

private:
    static void leave_slurm() {
        for (const char* variable : {"SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU",
                                     "SLURM_CPUS_ON_NODE", "SLURM_CPUS_PER_TASK"}) {
            unsetenv(variable);
        }
    }
};

TEST_F(Allotment, FollowsControlGroupsOfVersionOne) {
    root_.write("proc/self/cgroup", "5:cpuset:/other\n4:memory:/job/step\n3:cpu,cpuacct:/job\n");
    root_.write("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712\n");
    root_.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "104857600\n");
    root_.write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1048576\n");
    EXPECT_EQ(allotted_mebibytes(root_.path()), 100);

    const unsigned all = allotted_cores(root_.path());
    root_.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
    root_.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(allotted_cores(root_.path()), all);
    root_.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000\n");
    EXPECT_EQ(allotted_cores(root_.path()), 1);
}

TEST_F(Allotment, FollowsControlGroupsOfVersionTwo) {
    root_.write("proc/self/cgroup", "0::/job/step\n");
    root_.write("sys/fs/cgroup/job/step/memory.max", "max\n");
    root_.write("sys/fs/cgroup/job/memory.max", "209715200\n");
    root_.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    root_.write("sys/fs/cgroup/job/cpu.max", "100000 100000\n");
    EXPECT_EQ(allotted_mebibytes(root_.path()), 200);
    EXPECT_EQ(allotted_cores(root_.path()), 1);
}

TEST_F(Allotment, FollowsSlurm) {
    const std::uint64_t machine = allotted_mebibytes(root_.path());
    setenv("SLURM_MEM_PER_NODE", "0", 1);
    EXPECT_EQ(allotted_mebibytes(root_.path()), machine);
    setenv("SLURM_MEM_PER_NODE", "300", 1);
    EXPECT_EQ(allotted_mebibytes(root_.path()), 300);
    unsetenv("SLURM_MEM_PER_NODE");
    setenv("SLURM_MEM_PER_CPU", "50", 1);
    setenv("SLURM_CPUS_ON_NODE", "4", 1);
    EXPECT_EQ(allotted_mebibytes(root_.path()), 200);
}

}  // namespace bni::allotment_test
