#include "tools/python/core/calls.h"

#include <chrono>
#include <string>

#include "noughts/base/numbers.h"

namespace noughts::python {
namespace {

// Users' files need not be UTF-8.
py::object TextOf(absl::string_view text) {
  return py::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
}

}  // namespace

void Raise(const absl::Status& status) {
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (status.ok()) return;
  const py::object message = TextOf(status.message());
  const py::object error = absl::IsInternal(status)
                               ? py::handle(PyExc_RuntimeError)(message)
                               : py::module_::import("noughts._errors")
                                     .attr("Error")(message, static_cast<int>(status.code()));
  PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
  throw py::error_already_set();
}

Resources Interruptible(int threads, uint64_t memory_bytes) {
  using Clock = std::chrono::steady_clock;
  // Taking the GIL can mean waiting for another thread's turn to end.
  constexpr std::chrono::milliseconds kInterval(50);
  return {threads, memory_bytes, [=](std::string_view, double) {
            // Threads may share a solver, and so its resources.
            static thread_local Clock::time_point last;

            if (Clock::now() - last < kInterval) return true;
            const py::gil_scoped_acquire acquired;
            if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) return false;
            last = Clock::now();
            return true;
          }};
}

py::object ToPython(const internal::Value& value) {
  if (const auto* record = value.get<internal::Record>()) {
    py::dict fields;
    for (const auto& [key, field] : *record) fields[py::str(key)] = ToPython(field);
    return fields;
  }
  if (const auto* list = value.get<internal::List>()) {
    py::list items;
    for (const internal::Value& item : *list) items.append(ToPython(item));
    return items;
  }
  if (const auto* text = value.get<std::string>()) return TextOf(*text);
  if (const auto* flag = value.get<bool>()) return py::bool_(*flag);
  if (const auto* real = value.get<internal::Real>()) return py::float_(real->number);
  if (value.IsNull()) return py::none();
  if (value.get<Fraction>() != nullptr)
    return py::module_::import("fractions").attr("Fraction")(value.Plain());
  return py::int_(py::str(value.Plain()));
}

}  // namespace noughts::python
