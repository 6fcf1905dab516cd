// Works out how an agent's function is called.
#ifndef NOUGHTS_VERIFY_RUNNERS_AGENT_CONVENTIONS_H_
#define NOUGHTS_VERIFY_RUNNERS_AGENT_CONVENTIONS_H_

#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "noughts/verify/conventions/source.h"
#include "noughts/verify/runners/adapter.h"

namespace noughts::internal {

// Whether they are named as those of a ConnectX agent on Kaggle: observation and configuration.
bool AreKaggleParameters(const Names& parameters);

// Whether it is written for Kaggle, which plays its last callable: the unit with the role "last".
bool IsKaggleFile(const Outline& outline, const AdapterTask& task);

// Plays it as VerifyAgent does.
absl::StatusOr<Verdict> VerifyAgentFunction(Adapter& adapter, const CheckerSource& source,
                                            std::span<const Mark> sides,
                                            const Resources& resources);

struct AgentCall {
  std::string description;
  std::optional<int> base;  // The number of the first move, if the convention settles it.
};

// Sets the adapter to the convention under which the function plays best. For one that gives no
// legal move under any, that is the likeliest, and the description says so.
absl::StatusOr<AgentCall> UseAgentFunction(Adapter& adapter, const CheckerSource& source,
                                           std::span<const Mark> sides);

}  // namespace noughts::internal

#endif  // NOUGHTS_VERIFY_RUNNERS_AGENT_CONVENTIONS_H_
