/* Between the driver and the harness that is generated around a user's file. It is C as well as
   C++, and includes nothing, so that it brings no names but its own. */
#ifndef NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_HARNESS_H_
#define NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_HARNESS_H_

/* NOLINTBEGIN(modernize-*, google-runtime-int, readability-identifier-naming) */
#ifdef __cplusplus
struct noughts_place {
  void* address;
};
inline void* operator new(__SIZE_TYPE__ /*size*/, noughts_place place) { return place.address; }
#define NOUGHTS_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define NOUGHTS_EXPORT __attribute__((visibility("default")))
#endif

/* A mark, for a cell of any type. */
struct noughts_symbol {
  long noughts_number;
  const char* noughts_text;
};

/* One call's values. The board has `outer` rows of `inner` cells, or if `inner` is 0 is flat. */
struct noughts_input {
  const struct noughts_symbol* noughts_cells[512];
  const struct noughts_symbol* noughts_player;
  int noughts_outer, noughts_inner;
  int noughts_row, noughts_col, noughts_cell, noughts_ply;
  unsigned long long noughts_stones, noughts_x_stones, noughts_o_stones;
  int noughts_wants_state;
};

/* The parts of an answer, in the order in which the harness gives them. */
// NOLINTNEXTLINE(performance-enum-size): C reads this too.
enum noughts_part { noughts_state_before, noughts_result, noughts_state_after };

NOUGHTS_EXPORT void noughts_begin(enum noughts_part part);
NOUGHTS_EXPORT void noughts_say_text(const char* text);
NOUGHTS_EXPORT void noughts_say_char(long code);
NOUGHTS_EXPORT void noughts_say_number(long number);
NOUGHTS_EXPORT void* noughts_allocate(unsigned long bytes); /* Zeros. */

/* The harness has these. `noughts_make` makes the object of that number, if there is one. */
NOUGHTS_EXPORT int noughts_make(int number);
NOUGHTS_EXPORT void noughts_call(int number, const struct noughts_input* input);
/* NOLINTEND(modernize-*, google-runtime-int, readability-identifier-naming) */

#endif /* NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_HARNESS_H_ */
