// noughts-mpi: census, solve and prove, over the ranks that mpirun starts.

#include "noughts/mpi/mpi_cluster.h"
#include "tools/noughts/command.h"

int main(int argc, char** argv) {
  namespace cli = noughts::cli;
  noughts::internal::MpiCluster cluster(argc, argv);
  cli::Program program = {"noughts-mpi",
                          {cli::CensusCommand(), cli::SolveCommand(), cli::ProveCommand()}};
  for (cli::Command& command : program.commands)
    command.example.replace(0, command.example.find(' '), "mpirun -n 4 noughts-mpi");
  cli::Console console(cluster, /*relayed=*/true);
  return static_cast<int>(cli::Main(program, {argv + 1, argv + argc}, console));
}
