// Early returns for absl::Status and absl::StatusOr, which the oldest supported Abseil lacks.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define NOUGHTS_RETURN_IF_ERROR(expression) \
  if (absl::Status failure = (expression); !failure.ok()) return failure

#define NOUGHTS_ASSIGN_OR_RETURN(declaration, expression) \
  NOUGHTS_ASSIGN_VIA(NOUGHTS_JOIN(result_on_line_, __LINE__), declaration, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses.
#define NOUGHTS_ASSIGN_VIA(result, declaration, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  declaration = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define NOUGHTS_JOIN(a, b) NOUGHTS_JOIN_EXPANDED(a, b)
#define NOUGHTS_JOIN_EXPANDED(a, b) a##b
