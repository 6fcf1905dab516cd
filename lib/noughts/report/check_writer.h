#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/document/document.h"
#include "noughts/document/render.h"
#include "noughts/input/check.h"

namespace noughts::internal {

// Writes the results of `noughts check` as they come, in bounded memory. Each call appends to
// `out`.
class CheckWriter {
 public:
  struct Options {
    Format format = Format::kText;
    bool colour = false;
    bool summary = false;  // Totals and problems only.
    bool strict = false;   // An unreachable board is a fault.
    bool games = false;
    bool several_inputs = false;
  };

  explicit CheckWriter(const Options& options) : options_(options) {}

  // Checks an input, and writes its rows. `label` is as for InputCheck. Errors name the input.
  absl::Status Write(const Input& input, const ReadOptions& reading,
                     const std::optional<std::string>& label, const Sink& sink);

  void StartInput(const std::string& name, bool is_file, const InputCheck& check);
  void Add(const CheckedRow& row, std::string& out);
  void Finish(std::string& out);

  const CheckTotals& totals() const { return totals_; }

 private:
  void Start(std::string& out);
  void AddProblems(const CheckedRow& row, std::string& out);
  void WriteItem(const Value& item, std::string& out);
  void WriteSections(std::vector<Section> sections, std::string& out);
  void WriteProblemTable(std::string& out);
  void FinishProse(std::string& out);

  Options options_;
  CheckTotals totals_;
  List inputs_;
  bool any_games_ = false;
  std::vector<std::string> games_;
  std::string input_;
  bool input_is_file_ = false;
  bool any_file_ = false;
  std::vector<Section> drawings_;
  List problems_;  // Not yet written.
  uint64_t unlisted_ = 0;
  bool started_ = false;
  bool wrote_item_ = false;
};

}  // namespace noughts::internal
