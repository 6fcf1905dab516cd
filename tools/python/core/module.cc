// noughts._core, which ../noughts/_core.pyi declares. The Python layer checks the types of
// arguments and shapes results; every rule is in the library.

#include <string>

#include "noughts/base/instruction_set.h"
#include "noughts/noughts.h"
#include "tools/python/core/calls.h"

// NOLINTNEXTLINE
PYBIND11_MODULE(_core, core) {
  namespace python = noughts::python;
  python::Raise(noughts::internal::PinInstructionSetFromEnvironment());
  core.attr("version") = std::string(noughts::kVersion);
  python::BindBoards(core);
  python::BindAnalyses(core);
  python::BindArrays(core);
  python::BindFiles(core);
  python::BindAgents(core);
  python::BindVerify(core);
}
