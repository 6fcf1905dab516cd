#include "noughts/mpi/mpi_cluster.h"

#include <mpi.h>

#include <numeric>

namespace noughts::internal {
namespace {

// Finds tiles where they lie, so that they need no packing.
MPI_Datatype TypeOfTiles(Tiles tiles, size_t tile_bytes) {
  std::vector<MPI_Aint> addresses;
  for (const Row* tile : tiles) MPI_Get_address(tile, &addresses.emplace_back());
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_Type_create_hindexed_block(static_cast<int>(addresses.size()), static_cast<int>(tile_bytes),
                                 addresses.data(), MPI_BYTE, &type);
  MPI_Type_commit(&type);
  return type;
}

}  // namespace

struct MpiCluster::Requests : std::vector<MPI_Request> {};

// MPI's own errors end the whole job, as they do by default. Its way of waiting is left alone too:
// a rank that yields loses a time slice to any busy program, thousands of times in a sweep.
MpiCluster::MpiCluster(int& argc, char**& argv) : trade_(std::make_unique<Requests>()) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours_);
  MPI_Comm_free(&machine);
}

MpiCluster::~MpiCluster() { MPI_Finalize(); }

void MpiCluster::Sum(std::span<uint64_t> numbers) {
  MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_UINT64_T,
                MPI_SUM, MPI_COMM_WORLD);
}

uint64_t MpiCluster::Least(uint64_t number) {
  MPI_Allreduce(MPI_IN_PLACE, &number, 1, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
  return number;
}

void MpiCluster::Broadcast(std::string& bytes, int from) {
  auto count = static_cast<int>(bytes.size());
  MPI_Bcast(&count, 1, MPI_INT, from, MPI_COMM_WORLD);
  bytes.resize(count);
  MPI_Bcast(bytes.data(), count, MPI_BYTE, from, MPI_COMM_WORLD);
}

std::vector<std::string> MpiCluster::Gather(std::string bytes) {
  const auto count = static_cast<int>(bytes.size());
  std::vector<int> counts(size_);
  MPI_Gather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
  std::vector<int> starts(size_ + 1);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  std::string all(starts.back(), '\0');
  MPI_Gatherv(bytes.data(), count, MPI_BYTE, all.data(), counts.data(), starts.data(), MPI_BYTE, 0,
              MPI_COMM_WORLD);
  std::vector<std::string> parts(rank_ == 0 ? size_ : 0);
  for (size_t rank = 0; rank < parts.size(); ++rank)
    parts[rank] = all.substr(starts[rank], counts[rank]);
  return parts;
}

void MpiCluster::StartTrade(const Trade& trade) {
  const auto post = [&](const std::vector<std::vector<Row*>>& by_rank, auto start) {
    for (int rank = 0; rank < std::ssize(by_rank); ++rank) {
      if (by_rank[rank].empty()) continue;
      MPI_Datatype type = TypeOfTiles(by_rank[rank], trade.tile_bytes);
      start(MPI_BOTTOM, 1, type, rank, /*tag=*/0, MPI_COMM_WORLD, &trade_->emplace_back());
      MPI_Type_free(&type);  // MPI keeps it until the message is through.
    }
  };
  post(trade.in, MPI_Irecv);
  post(trade.out, MPI_Isend);
  AdvanceTrade();
}

// MPI moves a message by only one step of its protocol in each call.
void MpiCluster::AdvanceTrade() {
  constexpr int kSteps = 8;
  int done = 0;
  for (int step = 0; step < kSteps && done == 0; ++step)
    MPI_Testall(static_cast<int>(trade_->size()), trade_->data(), &done, MPI_STATUSES_IGNORE);
}

void MpiCluster::FinishTrade() {
  MPI_Waitall(static_cast<int>(trade_->size()), trade_->data(), MPI_STATUSES_IGNORE);
  trade_->clear();
}

void MpiCluster::Abandon(int exit_code) {
  if (size_ > 1) MPI_Abort(MPI_COMM_WORLD, exit_code);
}

}  // namespace noughts::internal
