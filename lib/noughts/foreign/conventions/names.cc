#include "noughts/foreign/conventions/names.h"

#include <algorithm>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "noughts/crosscheck/diagnose/answer_map.h"

namespace noughts::internal {

bool NameHas(absl::string_view name, absl::string_view words) {
  const std::string spaced = SpacedWords(name);
  const std::string joined = absl::StrReplaceAll(spaced, {{" ", ""}});
  const std::vector<absl::string_view> list = absl::StrSplit(words, ' ');
  return std::ranges::any_of(list, [&](absl::string_view word) {
    return word[0] == '*'
               ? absl::StrContains(joined, word.substr(1))
               : joined == word || absl::StrContains(spaced, absl::StrCat(" ", word, " "));
  });
}

std::string KeyOfPath(absl::string_view path) {
  path = path.substr(0, path.find("[]."));
  const size_t end = path.find_last_not_of("'\")]") + 1;
  const size_t start = path.substr(0, end).find_last_of(".:'\"([, ") + 1;
  return std::string(path.substr(start, end - start));
}

bool SuggestsBoard(absl::string_view name) {
  return NameHas(name,
                 "*board *grid *state *square *cell *field *matrix *spot *slot *space *table *box "
                 "*tile *option *brd tab pos positions game arr") &&
         !NameHas(name,
                  "*score *visit *weight *magic *guide *example *help *size *line *comb win "
                  "wins winning q");
}

bool SuggestsPlayer(absl::string_view name) {
  return NameHas(name,
                 "*player *turn *mark *symbol *letter *sign *current *token *active cur who") &&
         !NameHas(name, "*score *game *count *positions *moves");
}

bool SuggestsEmpty(absl::string_view name) {
  return NameHas(name, "*empty *blank free none no nobody null nil space vacant open unset e");
}

bool SuggestsX(absl::string_view name) {
  return NameHas(
             name,
             "x cross crosses *playerx *player1 *playerone p1 first *human hu user player players "
             "*xmark *xplayer") &&
         !SuggestsO(name) && !NameHas(name, "*score *count *win *won *turn *current *name");
}

bool SuggestsO(absl::string_view name) {
  return NameHas(name,
                 "o z *nought *naught *circle *zero *playero *player2 *playertwo p2 second "
                 "*comp cpu ai bot *opponent *omark *oplayer") &&
         !NameHas(name, "*score *count *win *won *turn *current *name");
}

bool SuggestsChecker(absl::string_view name) {
  return NameHas(name,
                 "*win *won *victor *over *result *status *state *outcome *terminal *finish "
                 "*eval *verdict *line *check *gan *venc *sieg *gewin end ended judge") &&
         !NameHas(name, "*window *input *valid *print *reset *display *draw *minimax");
}

bool SuggestsAgent(absl::string_view name) {
  return NameHas(name, "*move *agent *policy act action *choose *pick play player");
}

bool SuggestsPlay(absl::string_view name) {
  return NameHas(name,
                 "main play run start loop *print *display *show *render *input *move *init "
                 "*reset *restart *click *minimax *train *test *draw *full *valid *empty");
}

bool SuggestsPlayGoesOn(absl::string_view name) {
  return NameHas(name,
                 "*continu *running *progress *going *keep not no *active play playing *still");
}

}  // namespace noughts::internal
