// The adapter for C and C++; see runners/adapter.h. The user's compiler builds it, as C++17. Its
// arguments are the library that holds the user's file and its harness, the game's columns, and the
// seconds that a constructor may take. A convention's call is the number of one in the harness, and
// `?` gets "ok", "ok" and why a constructor was given up, or an error.

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <sys/time.h>

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <new>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "driver_memory.h"
#include "driver_outside.h"
#include "harness.h"

namespace noughts::driver {
namespace {

constexpr int kTicksASecond = 20;

Heap* heap = nullptr;
std::vector<SavedRegion> regions;
Text<1 << 17> replies;
std::array<Text<2000>, 3> parts;
int part = -1;                               // Below 0 while the harness sets the call up.
volatile std::sig_atomic_t ticks_left = -1;  // While a constructor runs.

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream{std::string(text) + separator};
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

void Flush() {
  for (std::string_view rest = replies.view(); !rest.empty();) {
    const ssize_t written = write(4, rest.data(), rest.size());
    if (written <= 0) std::_Exit(1);
    rest.remove_prefix(written);
  }
  replies.clear();
}

void Reply(std::string_view text) {
  replies.Add(text);
  replies.Add("\n");
  if (replies.view().size() > 1 << 16) Flush();
}

void OnSignal(int number, siginfo_t* info, void* /*context*/) {
  if (number == SIGALRM) {
    // If a call hangs, the answers before it show which.
    if (in_user_code != 0) Flush();
    if (in_user_code != 0 && ticks_left == 0) Leave(kRunsOn);
    if (ticks_left > 0) ticks_left = ticks_left - 1;
    return;
  }
  for (SavedRegion& region : regions) {
    if (number == SIGSEGV && region.Open(info->si_addr)) return;
  }
  if (in_user_code != 0 && way_out != nullptr) Leave(number);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void HandleSignals() {
  static std::array<char, 1 << 18> stack;  // The usual one may have overflowed.
  const stack_t spare = {stack.data(), 0, stack.size()};
  sigaltstack(&spare, nullptr);
  struct sigaction action{};
  action.sa_sigaction = OnSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGALRM})
    sigaction(number, &action, nullptr);
  const itimerval ticks = {{0, 1'000'000 / kTicksASecond}, {0, 1'000'000 / kTicksASecond}};
  setitimer(ITIMER_REAL, &ticks, nullptr);
}

std::string Demangled(const char* name) {
  const char* plain = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
  std::string text = plain != nullptr ? plain : name;
  std::free(const_cast<char*>(plain));
  return text;
}

// Gives 0, or why the action did not return. `thrown` is set to any exception.
template <typename Action>
int RunUserCode(const Action& action, std::string& thrown) {
  sigjmp_buf here;
  way_out = &here;
  const int why = sigsetjmp(here, 0);
  if (why == 0) {
    try {
      in_user_code = 1;
      action();
    } catch (const std::exception& error) {
      in_user_code = 0;
      thrown = Demangled(typeid(error).name());
      thrown = thrown.substr(thrown.rfind(':') + 1) + ": " + error.what();
    } catch (...) {
      in_user_code = 0;
      thrown = "an exception: " + Demangled(abi::__cxa_current_exception_type()->name());
    }
  }
  in_user_code = 0;
  way_out = nullptr;
  return why;
}

// Keeps the library's variables and its heap as they are now.
void SaveState(void* library) {
  link_map* map = nullptr;
  dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* wanted) {
        for (int i = 0;
             info->dlpi_addr == static_cast<link_map*>(wanted)->l_addr && i < info->dlpi_phnum;
             ++i) {
          const auto& segment = info->dlpi_phdr[i];
          if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
          // NOLINTNEXTLINE(performance-no-int-to-ptr)
          regions.emplace_back(reinterpret_cast<char*>(info->dlpi_addr + segment.p_vaddr),
                               segment.p_memsz);
        }
        return 0;
      },
      map);
  regions.emplace_back(heap->start(), heap->used());
}

void RestoreState() {
  for (const SavedRegion& region : regions) region.Restore();
}

class Caller {
 public:
  Caller(decltype(&noughts_call) call, int cols, std::string_view request)
      : call_(call),
        cols_(cols),
        fields_(Split(request, '\t')),
        texts_(fields_.begin() + 7, fields_.begin() + 11),
        number_(std::atoi(fields_[0].c_str())),
        restores_(fields_[3] == "1"),
        bits_(fields_[4] == "bits") {
    for (const std::string& empty : Split(fields_[11], '\x1f')) texts_.push_back(empty);
    texts_.emplace_back("'#'");
    for (std::string& text : texts_) symbols_.push_back(SymbolOf(text));
    for (const std::string& place : Split(fields_[6], ' ')) {
      const int cell = std::stoi(place);
      const noughts_symbol* empty =
          cell == -2 ? &symbols_.back() : &symbols_[4 + std::max(cell, 0)];
      places_.push_back(
          {std::max(cell, 0),
           {empty, cell < 0 ? empty : symbols_.data(), cell < 0 ? empty : &symbols_[1]}});
    }
    input_.noughts_inner = std::stoi(fields_[5]);
    input_.noughts_outer = static_cast<int>(places_.size()) / std::max(input_.noughts_inner, 1);
    input_.noughts_wants_state = fields_[1] == "state" ? 1 : 0;
  }

  void Answer(std::string_view request) {
    const size_t cells = symbols_.size() - 5;
    for (size_t i = 0; i < places_.size(); ++i) {
      const char letter = request[places_[i].cell];
      input_.noughts_cells[i] =
          places_[i].symbols[static_cast<int>(letter == 'X') + 2 * static_cast<int>(letter == 'O')];
    }
    input_.noughts_ply =
        static_cast<int>(cells - std::count(request.begin(), request.begin() + cells, '.'));
    input_.noughts_x_stones = input_.noughts_o_stones = 0;
    for (size_t cell = 0; bits_ && cell < std::min<size_t>(cells, 64); ++cell) {
      input_.noughts_x_stones |= static_cast<uint64_t>(request[cell] == 'X') << cell;
      input_.noughts_o_stones |= static_cast<uint64_t>(request[cell] == 'O') << cell;
    }
    std::string_view players = fields_[2];
    if (request.size() > cells) {
      players = request.substr(cells + 1, 1);
      std::from_chars(&request[cells + 3], request.data() + request.size(), input_.noughts_cell);
      input_.noughts_row = input_.noughts_cell / cols_;
      input_.noughts_col = input_.noughts_cell % cols_;
    }
    for (const char player : players) {
      input_.noughts_player = &symbols_[player == 'X' ? 2 : 3];
      input_.noughts_stones = player == 'X' ? input_.noughts_x_stones : input_.noughts_o_stones;
      Call();
    }
  }

  // Whether a number that a checker gives is the code of one of its marks.
  bool IsLetter(int64_t number) const {
    return number >= ' ' &&
           std::any_of(symbols_.begin(), symbols_.begin() + 5, [&](const noughts_symbol& each) {
             return each.noughts_number == number && each.noughts_text[0] == number;
           });
  }

 private:
  struct Place {
    int cell;
    std::array<const noughts_symbol*, 3> symbols;  // For an empty cell, X and O.
  };

  // Takes the quotes off the text.
  static noughts_symbol SymbolOf(std::string& text) {
    if (text[0] != '\'') return {std::atol(text.c_str()), text.c_str()};
    text = text.substr(1, text.size() - 2);
    // A character holds a cell's number of two digits as a code that is no mark.
    const int number = text.size() > 1 ? std::atoi(text.c_str()) : 0;
    return {number > 9 ? 128 + number % 128 : text[0], text.c_str()};
  }

  static std::string ChangedState() {
    const std::vector<std::string> before = Split(parts[noughts_state_before].view(), '|');
    const std::vector<std::string> after = Split(parts[noughts_state_after].view(), '|');
    std::string changed;
    for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      if (before[i] != after[i]) changed += (changed.empty() ? "" : "|") + after[i];
    }
    return changed;
  }

  void Call() {
    if (number_ < 0) return Reply("\x16" + fields_[0].substr(3));
    shown.clear();
    for (auto& each : parts) each.clear();
    part = -1;
    std::string answer;
    errno = 0;
    const int why = RunUserCode([&] { call_(number_, &input_); }, answer);
    const int error = errno;
    if (restores_) RestoreState();
    const char where = fields_[1][0];
    if (why == 0 && answer.empty() && where == 'r') return Reply(parts[noughts_result].view());
    if (why > 0) answer = std::string("crashes (") + strsignal(why) + ")";
    // A file that could not be opened may be the cause.
    if (why > 0 && (error == EACCES || error == EROFS))
      answer.append(" after: ").append(strerror(error));
    if (!answer.empty()) {
      answer.insert(0, part < 0 ? "\x16" : "\x15");
    } else {
      answer = where == 'r' ? "stops" : where == 'o' ? std::string(shown.view()) : ChangedState();
    }
    for (char& letter : answer) letter = letter == '\n' ? '\x1f' : letter;
    Reply(answer);
  }

  decltype(&noughts_call) call_;
  int cols_;
  std::vector<std::string> fields_;
  std::vector<std::string> texts_;
  std::vector<noughts_symbol> symbols_;  // X, O, the two players, each empty cell, and '#'.
  std::vector<Place> places_;
  int number_;
  bool restores_;
  bool bits_;
  noughts_input input_{};
};

Caller* caller = nullptr;

// Gives the reply to `?`.
std::string Load(const char* path, double patience, void*& library) {
  in_user_code = 1;
  library = dlopen(path, RTLD_NOW);
  in_user_code = 0;
  if (library == nullptr) {
    std::string error = dlerror();
    const size_t symbol = error.find("undefined symbol: ");
    if (symbol == std::string::npos) return error;
    return "it does not link: " + Demangled(error.c_str() + error.rfind(' ') + 1) +
           " is not defined in it, nor in a file named as one of its headers";
  }
  ReplaceTerminal();  // It may have called sync_with_stdio.
  std::string given_up = read_while_loading ? "it waits for a person" : "";
  const auto make = reinterpret_cast<decltype(&noughts_make)>(dlsym(library, "noughts_make"));
  for (int number = 0, more = 1; more != 0; ++number) {
    std::string thrown;
    ticks_left = static_cast<int>(patience * kTicksASecond);
    spare_reads = 100;
    const int why = RunUserCode([&] { more = make(number); }, thrown);
    ticks_left = -1;
    if (std::exchange(spare_reads, 0) < 100) given_up = "it waits for a person";
    std::cin.clear();
    std::clearerr(stdin);
    if (!thrown.empty()) given_up = "it raises " + thrown;
    if (why != 0)
      given_up = why == kWaits    ? "it waits for a person"
                 : why == kExits  ? "it exits"
                 : why == kRunsOn ? "it runs past its time"
                                  : "it crashes";
  }
  SaveState(library);
  return "ok" + given_up;
}

int Serve(const char* path, int cols, double patience) {
  heap = Heap::Create();
  HandleSignals();
  ReplaceTerminal();
  void* library = nullptr;
  const std::string loaded = Load(path, patience, library);
  const auto call = reinterpret_cast<decltype(&noughts_call)>(dlsym(library, "noughts_call"));
  std::vector<char> buffer(1 << 18);
  size_t size = 0;
  for (ssize_t count = 0; (count = read(3, buffer.data() + size, buffer.size() - size)) > 0;
       Flush()) {
    std::string_view rest(buffer.data(), size + count);
    for (size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;
         rest.remove_prefix(end + 1)) {
      if (rest[0] == '?') {
        Reply(loaded);
      } else if (rest[0] == '=') {
        RestoreState();
        delete caller;
        caller = new Caller(call, cols, rest.substr(1, end - 1));
      } else {
        caller->Answer(rest.substr(0, end));
      }
    }
    std::memmove(buffer.data(), rest.data(), size = rest.size());
  }
  return 0;
}

void* Allocate(size_t bytes) {
  return in_user_code != 0 ? heap->Allocate(bytes) : std::malloc(bytes);
}

void Free(void* block) {
  if (heap != nullptr && heap->Holds(block)) return heap->Free(block);
  std::free(block);
}

}  // namespace
}  // namespace noughts::driver

namespace driver = noughts::driver;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker asks for the __wrap_ names.
// NOLINTBEGIN(google-runtime-int, readability-identifier-naming, misc-use-internal-linkage)
void noughts_begin(noughts_part part) { driver::part = part; }

void noughts_say_text(const char* text) {
  for (; text != nullptr && *text != '\0'; ++text)
    driver::parts[driver::part].Add({*text == '\n' ? " " : text, 1});
}

void noughts_say_char(long code) {
  const auto letter = static_cast<char>(code);
  if (letter >= ' ') return driver::parts[driver::part].Add({&letter, 1});
  noughts_say_number(code);
}

void noughts_say_number(long number) {
  if (driver::caller->IsLetter(number)) return noughts_say_char(number);
  std::array<char, 24> digits{};
  std::to_chars(digits.begin(), digits.end(), number);
  noughts_say_text(digits.data());
}

void* noughts_allocate(unsigned long bytes) {
  void* block = driver::Allocate(bytes);
  return block != nullptr ? std::memset(block, 0, bytes) : nullptr;
}

// The user's code is linked to these in place of the C library's.
extern "C" {
void* __wrap_malloc(size_t bytes) { return driver::Allocate(bytes); }
void* __wrap_calloc(size_t count, size_t bytes) { return noughts_allocate(count * bytes); }
void __wrap_free(void* block) { driver::Free(block); }
void* __wrap_realloc(void* block, size_t bytes) {
  if (block != nullptr && !driver::heap->Holds(block)) return std::realloc(block, bytes);
  void* larger = driver::Allocate(bytes);
  if (block != nullptr && larger != nullptr) {
    std::memcpy(larger, block, std::min(bytes, driver::Heap::SizeOf(block)));
    driver::Free(block);
  }
  return larger;
}
void __wrap_exit(int /*status*/) { driver::Leave(driver::kExits); }
int __wrap_system(const char* /*command*/) { return 0; }
int __wrap_sleep(unsigned /*seconds*/) { return 0; }
int __wrap_usleep(unsigned /*microseconds*/) { return 0; }
int __wrap_nanosleep(const void* /*time*/, void* /*left*/) { return 0; }
}
// NOLINTEND(google-runtime-int, readability-identifier-naming, misc-use-internal-linkage)
// NOLINTEND(bugprone-reserved-identifier)

void* operator new(size_t bytes) {
  void* block = driver::Allocate(bytes);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void operator delete(void* block) noexcept { driver::Free(block); }
// NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): it is this that frees the block.
void operator delete(void* block, size_t /*bytes*/) noexcept { driver::Free(block); }

int main(int count, char** arguments) {
  // The user's static objects are not destroyed, as their heap may be in any state.
  std::_Exit(count == 4
                 ? driver::Serve(arguments[1], std::atoi(arguments[2]), std::atof(arguments[3]))
                 : 2);
}
