#include "gtest/gtest.h"
#include "tests/support/shell.h"

namespace noughts::test {
namespace {

// In the script, `ranks N WORD...` runs the words on N ranks, and $MPI is noughts-mpi.
Ran OnLoopback(const std::string& script, const Folder& folder = Folder()) {
  return Shell(R"script(
    MPI=$(dirname "$(readlink "$(command -v noughts)")")/noughts-mpi
    ranks() {
      timeout 300 mpirun --allow-run-as-root --oversubscribe --host localhost:$1 --mca pml ob1 \
        --mca mpi_yield_when_idle $(($1 > $(nproc))) \
        --mca btl self,vader --mca oob_tcp_if_include lo --mca odls_base_sigkill_timeout 0 -n "$@"
    }
)script" + script,
               folder);
}

TEST(Mpi, PrintsAndSavesTheSameBytes) {
  const Ran ran = OnLoopback(R"(
    same() {
      noughts $2 >expected
      [[ -f table ]] && mv table expected.table
      ranks $1 $MPI $2 $3 | cmp - expected && { [[ $2 != *--save* ]] || cmp table expected.table; } && echo -n +
    }
    for n in 1 2 3; do
      same $n 'census --size 4x5 -k 4 --method count,sweep --format json'
      same $n 'solve --size 4x5 -k 3 --misere --save table' '--threads 2'
      same $n 'solve --size 4 --save table' '--work-dir work'
    done
    same 3 'solve --size 1'
    same 2 'solve --size 3x5 -k 3 --distance'
    same 3 'census --size 3x8 -k 4 --gravity'
    same 2 'solve --size 4x7 -k 4 --gravity --up-to-ply 9 --save table'
    same 3 'solve --size 3x5 -k 3 --gravity --misere --distance --save table' '--work-dir work'
    least=$(ranks 3 $MPI solve --size 3x7 -k 4 --save table --dry-run --format csv | tail -1 | cut -d, -f3)
    same 3 'solve --size 3x7 -k 4 --save table' "--work-dir work --memory $least"
    ls work)");
  EXPECT_EQ(ran.out, "+++++++++++++++noughts.result\n") << ran.err;
}

TEST(Mpi, RanksShareAProof) {
  const Ran ran = OnLoopback(R"(
    value() { ranks $1 $MPI prove $2 --format csv | tail -1 | cut -d, -f3; }
    value 2 '--game gomoku --moves h8,a1 --save p'
    noughts prove --check p --format csv | tail -1 | cut -d, -f3
    value 3 '--size 4x7 -k 4 --work-dir work'
    value 2 '--size 4x7 -k 4 --work-dir work --save p'
    ranks 2 $MPI prove --size 9 --time-limit 0.2 >/dev/null || echo unsettled)");
  EXPECT_EQ(ran.out, "X wins\nX wins\ndraw\ndraw\nunsettled\n") << ran.err;
}

TEST(Mpi, AResultOutlivesAWriteThatMpirunLoses) {
  const Ran ran = OnLoopback(R"(
    noughts solve --size 4 >expected
    ranks 2 $MPI solve --size 4 --work-dir kept >/dev/full
    cmp kept/noughts.result expected && echo -n +
    ranks 2 $MPI solve --size 4 --work-dir work --out result
    cmp result expected && ls work && echo -n +)");
  EXPECT_EQ(ran.out, "++") << ran.err;
}

TEST(Mpi, OneRanksFailureStopsAllAndAnyNumberGoOn) {
  const Ran ran = OnLoopback(R"(
    job='solve --size 4x5 -k 4 --misere --work-dir work --save table'
    noughts solve --size 4x5 -k 4 --misere --save expected.table >expected
    # Once it has begun, the second rank may write no file.
    ranks 3 bash -c '[[ $OMPI_COMM_WORLD_RANK == 1 ]] && (
        until [[ -f work/noughts.checkpoint ]]; do sleep 0.005; done; prlimit --pid $$ --fsize=0) &
      exec "$@"' - $MPI $job
    echo failed $?
    ranks 2 bash -c '[[ $OMPI_COMM_WORLD_RANK == 1 ]] && (
        until [[ -n $(find work -name "*.table" -size +500k) ]]; do sleep 0.005; done; kill -9 $$) &
      exec "$@"' - $MPI $job >/dev/null
    echo killed $?
    noughts $job | cmp - expected && cmp table expected.table && ls work && echo right)");
  EXPECT_EQ(ran.out, "failed 2\nkilled 137\nright\n") << ran.err;
  EXPECT_THAT(ran.err, AllOf(HasSubstr("noughts: rank 1: cannot write work/"),
                             HasSubstr("going on from the checkpoint: the sweep for")));
}

TEST(Mpi, GoesOnAcrossTwoHostsAfterARankIsKilled) {
  const std::string own_host = "unshare --map-root-user --net --uts --pid --fork --mount-proc ";
  if (Shell(own_host + "ip link add cable type veth").exit != 0)
    GTEST_SKIP() << "needs ip, and network namespaces of its own";
  const Folder folder;
  folder.Write("two_hosts.sh", ReadFile("tests/mpi/two_hosts.sh"));
  const Ran ran = OnLoopback(R"(
    job='solve --size 3x7 -k 4 --gravity --up-to-ply 12'
    noughts $job --save expected.table >expected
    )" + own_host + R"(bash two_hosts.sh $MPI $job --save table
    cmp result expected && cmp table expected.table && echo right)",
                             folder);
  EXPECT_EQ(ran.out, "first second\nkilled\ntiles went by cable\nright\n") << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("going on from the checkpoint: the sweep for"));
}

TEST(Mpi, SaysEachThingOnce) {
  const Ran ran = OnLoopback(R"(
    ranks 3 $MPI solve --size 6 2>&1 | grep -c 'at most 30 cells'
    ranks 3 $MPI solve --save absent/table 2>&1 | grep -c 'cannot write the table'
    ranks 2 $MPI census --help | grep -c 'mpirun -n 4 noughts-mpi census'
    mkdir 0 1
    ranks 2 bash -c 'cd $OMPI_COMM_WORLD_RANK; exec $0 census --work-dir work' $MPI 2>&1 | grep -c 'ranks share')");
  EXPECT_EQ(ran.out, "1\n1\n1\n1\n");
}

TEST(Mpi, IsNotLinkedByThePlainCommand) {
  EXPECT_EQ(
      OnLoopback("for each in $MPI $(command -v noughts); do ldd $each | grep -c 'libmpi\\.'; done")
          .out,
      "1\n0\n");
}

}  // namespace
}  // namespace noughts::test
