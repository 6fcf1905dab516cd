// What every call from Python shares: errors, the GIL, and results as plain values.

#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <utility>

#include "absl/status/statusor.h"
#include "noughts/document/value.h"
#include "noughts/noughts.h"

namespace noughts::python {

namespace py = pybind11;

// Raises what a signal's handler has raised, and otherwise noughts.Error for any error.
void Raise(const absl::Status& status);

template <typename T>
T Raise(absl::StatusOr<T> result) {
  Raise(result.status());
  return *std::move(result);
}

// Runs `work`, which gives a status, without the GIL.
template <typename Work>
auto Unlocked(const Work& work) {
  return Raise([&] {
    const py::gil_scoped_release released;
    return work();
  }());
}

// With a progress callback that lets Python handle Ctrl-C.
Resources Interruptible(int threads = 0, uint64_t memory_bytes = 0);

// Records become dicts, every count an int, and odds fractions.Fraction.
py::object ToPython(const internal::Value& value);

void BindBoards(py::module_& core);
void BindAnalyses(py::module_& core);
void BindArrays(py::module_& core);
void BindFiles(py::module_& core);
void BindAgents(py::module_& core);
void BindVerify(py::module_& core);

}  // namespace noughts::python
