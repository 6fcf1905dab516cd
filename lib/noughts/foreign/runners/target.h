// `noughts verify TARGET`: other people's code, in a process of its own.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "noughts/base/resources.h"
#include "noughts/crosscheck/diagnose/verdict.h"
#include "noughts/foreign/conventions/convention.h"
#include "noughts/foreign/runners/child.h"
#include "noughts/notation/forms.h"

namespace noughts::internal {

// A file, a folder that is one submission, a program, or a Python callable behind a server.
struct Target {
  std::string path = {};
  std::string name = {};
  std::vector<std::string> command = {};
  Server server = nullptr;

  // From "FILE" or "FILE:NAME". `name` serves where there is none.
  static Target Parse(const std::string& word, const std::string& name);

  std::string ToString() const;
};

enum class Role : uint8_t { kChecker, kReferee, kAgent };

struct TargetOptions {
  Role role = Role::kChecker;
  CheckerOptions checker = {};
  GivenConvention given = {};
  std::vector<Mark> sides = {Mark::kX, Mark::kO};  // That an agent plays.
  std::optional<int> base =
      std::nullopt;  // The number of its first move, if the user has given it.
  Answers answers = Answers::kUnsaid;
  double timeout = 10;  // Seconds without progress.
  bool unconfined = false;
  bool keep = false;          // As Verdict::checker. It is for one target, and no folder.
  std::string encoding = {};  // Of source files; by default UTF-8.
};

// Verifies them side by side. Whatever one of them does is in its own result.
absl::StatusOr<std::vector<Verdict>> VerifyTargets(const Game& game,
                                                   std::span<const Target> targets,
                                                   const TargetOptions& options,
                                                   const Resources& resources);

}  // namespace noughts::internal
