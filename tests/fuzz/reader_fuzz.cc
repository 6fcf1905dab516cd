// A libFuzzer target for the reader and all that `noughts check` does with its rows. The first byte
// chooses the options, and the rest is the file. tools/fuzz.sh runs it.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "nlohmann/json.hpp"
#include "noughts/input/check.h"
#include "noughts/noughts.h"
#include "noughts/report/check_writer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace noughts::internal;  // NOLINT(google-build-using-namespace)
  if (size == 0) return 0;
  const auto has = [&](int bit) { return (data[0] >> bit & 1) != 0; };
  noughts::ReadOptions options = {.board = has(0) ? "2-10" : "", .games = has(1)};
  if (has(2)) options.game.size = {has(3) ? 1 : 3, 4};
  if (has(4)) options.symbols = {"1", "ab", ""};
  auto check = InputCheck::Open(Source::Of(std::string(data + 1, data + size)), options,
                                has(5) ? std::optional("2") : std::nullopt);
  if (!check.ok()) return 0;

  const auto format = static_cast<Format>(data[0] >> 6);
  CheckWriter writer({.format = format, .games = options.games});
  writer.StartInput("file", true, *check);
  std::string out;
  const absl::Status read = check->Run([&](const CheckedRow& row) {
    writer.Add(row, out);
    if (!row.unreadable.empty()) return true;
    // What it prints, it reads back.
    const noughts::Game& game = row.board->game();
    const auto again = noughts::ParseBoardOf(game, row.board->ToString());
    if (!again.ok() || *again != *row.board) std::abort();
    return true;
  });
  writer.Finish(out);
  if (read.ok() && format == Format::kJson && !nlohmann::json::accept(out)) std::abort();
  return 0;
}
