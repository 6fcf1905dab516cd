#include "noughts/table/position_lists.h"

#include <algorithm>
#include <span>

#include "noughts/base/status_macros.h"
#include "noughts/table/table_format.h"

namespace noughts::internal {

int PositionLists::ScoreOf(int ply, const SmallStones& canonical) const {
  return scores[ply][std::ranges::lower_bound(positions[ply], canonical) - positions[ply].begin()];
}

absl::Status WriteLists(const Game& game, const PositionLists& lists, size_t plies,
                        TableFile& file) {
  std::vector<uint64_t> contents = {0, 0};  // No half, and no planes.
  const auto saved = static_cast<int>(std::min(plies, lists.positions.size()));
  if (plies < lists.positions.size()) AppendLastPly(saved - 1, false, contents);
  for (int ply = 0; ply < saved; ++ply) {
    const std::vector<SmallStones>& positions = lists.positions[ply];
    std::vector<uint64_t> index = {PieceTag(PieceKind::kListIndex, 0, ply)};
    for (size_t first = 0; first < positions.size(); first += kPositionsPerPiece) {
      const size_t count = std::min(kPositionsPerPiece, positions.size() - first);
      std::vector<uint64_t> words(1 + WordsOfList(count));
      words[0] = PieceTag(PieceKind::kList, 0, ply, {}, first / kPositionsPerPiece);
      SmallStones before;
      for (size_t i = 0; i < count; ++i) {
        const SmallStones stones = positions[first + i];
        words[1 + i] = stones.x.words[0] ^ before.x.words[0];
        words[1 + count + i] = stones.o.words[0] ^ before.o.words[0];
        words[1 + 2 * count + i / 32] |=
            CodeOfValue(ValueOfScore(ply, lists.scores[ply][first + i])) << 2 * (i % 32);
        before = stones;
      }
      index.insert(index.end(), {positions[first].x.words[0], positions[first].o.words[0]});
      NOUGHTS_RETURN_IF_ERROR(file.Append(PackPiece(words), index));
    }
    contents.push_back(index[0]);
    NOUGHTS_RETURN_IF_ERROR(file.Append(PackPiece(index), contents));
  }
  return file.Finish(game, contents);
}

}  // namespace noughts::internal
