#include "noughts/testing/engine.h"

#include "noughts/document/render.h"
#include "noughts/report/describe.h"

namespace noughts::internal {

std::pair<bool, std::string> ReportOnEngine(const Game& game, EngineUnderTest& engine) {
  absl::StatusOr<EngineVerdict> verdict = VerifyEngine(game, engine);
  if (!verdict.ok()) return {false, std::string(verdict.status().message())};
  verdict->target = "The engine";
  return {!verdict->finding, Render(Describe(*verdict, 0), Format::kText)};
}

}  // namespace noughts::internal
