#pragma once

// The results of a run, from its JSON, and what they show beside an earlier run's.

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/document/document.h"

namespace noughts::cli {

struct Rates {
  struct Rate {
    std::string name;
    std::string items;
    std::vector<double> per_second;  // Of each repetition, in rising order.

    double median() const {
      return (per_second[(per_second.size() - 1) / 2] + per_second[per_second.size() / 2]) / 2;
    }
    // Half the range, as a share of the median.
    double spread() const { return (per_second.back() - per_second.front()) / 2 / median(); }
  };

  static absl::StatusOr<Rates> Parse(const std::string& json);

  const Rate* Find(const std::string& name) const;

  std::string game;
  std::string machine;  // The CPU, and the instruction set.
  std::vector<Rate> rates;
};

// `baseline` may be null.
internal::Document Describe(const Rates& run, const Rates* baseline);

// A sentence for each benchmark that takes more than that many times as long as it did.
std::vector<std::string> Slowdowns(const Rates& run, const Rates& baseline, double most);

}  // namespace noughts::cli
