// What the user's code gets in place of a terminal, and how a call of it is ended early.
#ifndef NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_DRIVER_OUTSIDE_H_
#define NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_DRIVER_OUTSIDE_H_

#include <algorithm>
#include <array>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <string_view>

namespace noughts::driver {

// It never allocates, since user code fills it, and that code's heap is put back.
template <size_t Capacity>
class Text {
 public:
  void Add(std::string_view text) { size_ += text.copy(bytes_.data() + size_, Capacity - size_); }
  void clear() { size_ = 0; }
  std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  size_t size_ = 0;
  std::array<char, Capacity> bytes_{};
};

// Why a call did not return. Any other value is the number of a signal.
inline constexpr int kWaits = -1;
inline constexpr int kExits = -2;
inline constexpr int kRunsOn = -3;

inline volatile std::sig_atomic_t in_user_code = 0;
inline sigjmp_buf* way_out = nullptr;  // Null while the file's static objects are being made.
inline bool read_while_loading = false;
inline int spare_reads = 0;  // These get the end of the input, so that a constructor can go on.
inline Text<4000> shown;

[[noreturn]] inline void Leave(int why) {
  if (way_out == nullptr) std::_Exit(1);
  siglongjmp(*way_out, why);
}

inline void WaitForAPerson() {
  if (way_out != nullptr && spare_reads == 0) Leave(kWaits);
  read_while_loading = true;
  if (spare_reads > 0) --spare_reads;
}

class Terminal : public std::streambuf {
 protected:
  int overflow(int byte) override { return std::fputc(byte, stdout); }
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    return static_cast<std::streamsize>(std::fwrite(text, 1, count, stdout));
  }
  int underflow() override {
    WaitForAPerson();
    return EOF;
  }
};

inline void ReplaceTerminal() {
  cookie_io_functions_t functions{};
  functions.read = [](void*, char*, size_t) -> ssize_t {
    WaitForAPerson();
    return 0;
  };
  functions.write = [](void*, const char* text, size_t count) -> ssize_t {
    shown.Add({text, count});
    return static_cast<ssize_t>(count);
  };
  stdin = fopencookie(nullptr, "r", functions);
  stdout = fopencookie(nullptr, "w", functions);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  static Terminal terminal;
  std::cin.rdbuf(&terminal);
  std::cout.rdbuf(&terminal);
}

}  // namespace noughts::driver

#endif  // NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_DRIVER_OUTSIDE_H_
