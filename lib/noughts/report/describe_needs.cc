
#include <cmath>

#include "absl/strings/str_cat.h"
#include "noughts/base/numbers.h"
#include "noughts/report/describe.h"

namespace noughts::internal {

Document Describe(const JobSpec& spec, const Needs& needs) {
  const auto if_any = [](uint64_t bytes) { return bytes > 0 ? Value(bytes) : Value(); };
  const Record fields = {{"ranks", spec.ranks},
                         {"memory_bytes", needs.memory},
                         {"least_memory_bytes", if_any(needs.least_memory)},
                         {"disk_bytes", needs.disk},
                         {"table_bytes", needs.table},
                         {"traffic_bytes", needs.traffic},
                         {"seconds", static_cast<uint64_t>(std::ceil(needs.seconds))},
                         {"fits", needs.fit.ok()},
                         {"refusal", needs.fit.ok() ? Value() : std::string(needs.fit.message())}};

  Document document;
  document.data = Preamble(spec.game);
  document.data.insert(document.data.end(), fields.begin(), fields.end());
  std::vector<std::string> keys;
  for (const Field& field : fields) keys.push_back(field.key);
  document.main_table = TableOfKeys({fields}, keys);

  Table table = {"", {"need", "amount"}, {}};
  const std::string each = spec.ranks > 1 ? " for each rank" : "";
  const auto add = [&](const std::string& what, const char* about, uint64_t bytes) {
    if (bytes > 0) table.rows.push_back({what, about + ByteSize(bytes)});
  };
  add("memory" + each, "", needs.memory);
  if (needs.least_memory < needs.memory)
    add("least memory" + each + ", with --work-dir", "", needs.least_memory);
  if (needs.disk > 0) {
    add("disk for --work-dir", "about ", needs.disk);
  } else {
    add("disk, with --work-dir", "about ", needs.disk_with_work_dir);
  }
  add(needs.disk > 0 ? "of which the table" : "disk for the table", "about ", needs.table);
  add("traffic between ranks", "", needs.traffic);
  table.rows.push_back(
      {"time", needs.seconds < 1 ? "under a second" : "roughly " + TimeSpan(needs.seconds)});

  document.title = absl::StrCat(spec.task == Task::kCensus ? "The census of " : "Solving ",
                                spec.game.ToString());
  document.sections = {
      table,
      Paragraph{needs.fit.ok() ? "It fits."
                               : absl::StrCat("It would be refused: ", needs.fit.message(), ".")}};
  return document;
}

}  // namespace noughts::internal
