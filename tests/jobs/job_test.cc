#include "noughts/jobs/job.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>

#include "gtest/gtest.h"
#include "noughts/base/random.h"
#include "noughts/document/render.h"
#include "noughts/engine/outcome.h"
#include "noughts/report/describe.h"
#include "noughts/solve/methods.h"
#include "noughts/solver/sample.h"
#include "noughts/table/table_reader.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

namespace fs = std::filesystem;

// Solves one game again and again, in one work folder.
class JobRunner {
 public:
  explicit JobRunner(const Game& game, std::optional<int> up_to_ply = std::nullopt,
                     bool distances = false)
      : spec_{.game = game,
              .task = internal::Task::kSolveAndSave,
              .work_dir = work(),
              .up_to_ply = up_to_ply,
              .distances = distances} {
    right_json_ =
        JsonOf(Must(Solve(game, {.save = table(), .up_to_ply = up_to_ply, .distance = distances})));
    right_table_ = ReadFile(table());
    // With so little, every block of any size goes through the disk.
    spec_.resources.memory_bytes = Must(NeedsOf(spec_)).least_memory;
  }

  std::string work() const { return folder_.path() + "/work"; }
  std::string table() const { return folder_.path() + "/table"; }
  internal::JobSpec& spec() { return spec_; }
  int ticks() const { return ticks_; }
  const std::string& notes() const { return notes_; }

  // "right", "wrong", "another table" or the error. At its `last_tick` of progress, the job is
  // cancelled or killed.
  std::string Run(int last_tick = -1, bool kill = false) {
    ticks_ = 0;
    notes_.clear();
    spec_.resources.progress = [=, this](std::string_view, double) {
      if (++ticks_ == last_tick && kill) std::raise(SIGKILL);
      return ticks_ != last_tick;
    };
    fs::remove(table());
    internal::Cluster alone;
    const auto job =
        internal::Job::Start(spec_, alone, [&](const std::string& note) { notes_ += note; });
    if (!job.ok()) return ErrorOf(job);
    const absl::StatusOr<Solution> solution = SolveAt(**job, {Method::kSweep}, table());
    if (!solution.ok()) return ErrorOf(solution);
    (*job)->Finish();
    if (JsonOf(*solution) != right_json_) return "wrong";
    return ReadFile(table()) == right_table_ ? "right" : "another table";
  }

  // Leaves a checkpoint in the folder.
  void StopPartWay() {
    ASSERT_EQ(Run(), "right");
    ASSERT_THAT(Run(ticks_ * 3 / 4), HasSubstr("cancelled"));
  }

  // Whether it was killed before its end.
  bool RunAndKill(int last_tick) {
    const pid_t child = fork();
    if (child == 0) _exit(Run(last_tick, true) == "right" ? 0 : 1);
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(status == 0 || WTERMSIG(status) == SIGKILL);
    return status != 0;
  }

  // By their extensions.
  std::map<std::string, std::string> Files() const {
    std::map<std::string, std::string> files;
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(work()), {}))
      files[file.extension()] = file;
    return files;
  }

 private:
  static std::string JsonOf(const Solution& solution) {
    return Render(internal::Describe(solution), internal::Format::kJson);
  }

  Folder folder_;
  internal::JobSpec spec_;
  std::string right_json_;
  std::string right_table_;
  std::string notes_;
  int ticks_ = 0;
};

Game WithGravity(int rows, int cols, int k) {
  return Must(Game::FromRules({.rows = rows, .cols = cols, .k = k, .gravity = true}));
}

TEST(Job, OnDiskGivesTheSameResultAndTable) {
  for (const Game& game :
       {MakeGame(1, 1, 1), MakeGame(1, 5, 2), MakeGame(2, 2, 1), Game(), MakeGame(3, 4, 3, true),
        MakeGame(4, 4, 3), MakeGame(3, 6, 2), MakeGame(3, 6, 4), WithGravity(1, 1, 1),
        WithGravity(3, 4, 2), WithGravity(3, 5, 3)}) {
    JobRunner runner(game);
    EXPECT_EQ(runner.Run(), "right") << game.ToString();
    EXPECT_THAT(runner.Files(), IsEmpty());
  }
}

TEST(Job, PliesPackedSmallTakeLessDiskAndResumeAsAnyOther) {
  std::vector<uint64_t> bytes;
  for (const uint64_t quick_bytes : {internal::kQuickBytesOfPly, uint64_t{1000}}) {
    JobRunner runner(MakeGame(4, 5, 4));
    runner.spec().quick_bytes = quick_bytes;
    runner.spec().resources = {.threads = 1};
    runner.StopPartWay();
    bytes.push_back(fs::file_size(runner.Files().at(".ply")));
    runner.spec().quick_bytes = internal::kQuickBytesOfPly;
    EXPECT_EQ(runner.Run(), "right");
  }
  EXPECT_LT(bytes[1], bytes[0] * 2 / 3);
}

TEST(Job, ASampleOutlastsAStopAndAWrongValueFailsItsCheck) {
  const Folder folder;
  internal::Cluster alone;
  internal::JobSpec spec = {.game = MakeGame(4, 4, 3, true),
                            .task = internal::Task::kSolve,
                            .work_dir = folder.path(),
                            .sample = 200};
  const auto start = [&] { return internal::Job::Start(spec, alone, [](const std::string&) {}); };
  const Solution first = Must(SolveAt(*Must(start()), {Method::kSweep}, std::nullopt));
  spec.sample = 100;
  EXPECT_THAT(ErrorOf(start()), HasSubstr("--sample 200"));
  spec.sample = 200;
  const auto job = Must(start());
  Solution again = Must(SolveAt(*job, {Method::kSweep}, std::nullopt));
  EXPECT_EQ(again.sample.size(), 200);
  EXPECT_TRUE(again.sample == first.sample);
  EXPECT_TRUE(CheckSample(again, *job).ok());
  again.sample[0].second = Outcome::kDraw;
  EXPECT_THAT(CheckSample(again, *job).message(), HasSubstr("disagree on ..../..../..../...."));
}

TEST(Job, AnyMemoryFromTheLeastServes) {
  JobRunner runner(MakeGame(4, 5, 3, true));
  const uint64_t least = runner.spec().resources.memory_bytes;
  EXPECT_TRUE(Must(NeedsOf(runner.spec())).rounds.spills);
  for (const uint64_t more : {0, 500'000, 8'000'000, 100'000'000}) {
    runner.spec().resources = {.threads = 3, .memory_bytes = least + more};
    EXPECT_EQ(runner.Run(), "right") << more;
  }
  runner.spec().resources.memory_bytes = least - 1;
  EXPECT_THAT(runner.Run(), HasSubstr("of memory, but the limit is"));
}

TEST(Job, AnyMemoryFromTheLeastServesUnderGravity) {
  JobRunner runner(WithGravity(3, 8, 4), 5);
  EXPECT_TRUE(Must(NeedsOf(runner.spec())).rounds.spills);
  EXPECT_EQ(runner.Run(), "right");
}

void ExpectToSurviveKills(JobRunner runner) {
  ASSERT_EQ(runner.Run(), "right");
  const int whole = runner.ticks();
  Random random(7);
  for (int trial = 0; trial < 3; ++trial) {
    // None of these runs is long enough to do the job alone.
    int kills = 0;
    while (kills < 100 && runner.RunAndKill(1 + static_cast<int>(random.Below(whole / 3)))) ++kills;
    EXPECT_THAT(kills, AllOf(testing::Ge(3), testing::Lt(100)));
    EXPECT_THAT(runner.Files(), IsEmpty());
  }
}

TEST(Job, GoesOnWithItsDistancesAfterAKill) {
  ExpectToSurviveKills(JobRunner(MakeGame(2, 4, 3, true), std::nullopt, true));
  ExpectToSurviveKills(JobRunner(WithGravity(2, 4, 3), std::nullopt, true));
}

TEST(Job, GoesOnAfterKillsAtSeededPoints) {
  ExpectToSurviveKills(JobRunner(MakeGame(4, 4, 3)));
  ExpectToSurviveKills(JobRunner(MakeGame(3, 4, 3), 5));
  ExpectToSurviveKills(JobRunner(WithGravity(3, 5, 3), 9));
}

TEST(Job, MakesAnyLostPlyAgainUnderGravity) {
  JobRunner runner(WithGravity(3, 3, 3), 3);
  ASSERT_EQ(runner.Run(), "right");
  const int whole = runner.ticks();
  // The folder has four plies of the census, and one of values.
  for (size_t lost = 0; lost < 5; ++lost) {
    runner.Run(whole * 3 / 4);
    std::vector<fs::path> plies(fs::directory_iterator(runner.work()), {});
    std::erase_if(plies, [](const fs::path& file) { return file.extension() != ".ply"; });
    ASSERT_EQ(plies.size(), 5);
    std::ranges::sort(plies);
    fs::remove(plies[lost]);
    EXPECT_EQ(runner.Run(), "right");
    EXPECT_THAT(runner.notes(), HasSubstr(lost < 4 ? "so the census starts" : "wins starts again"));
  }
}

TEST(Job, NoDamageGivesAWrongResult) {
  JobRunner runner(MakeGame(3, 4, 3));
  ASSERT_EQ(runner.Run(), "right");
  const int whole = runner.ticks();
  Random random(11);
  int caught = 0;
  for (int trial = 0; trial < 36; ++trial) {
    ASSERT_THAT(runner.Run(whole / 2 + static_cast<int>(random.Below(whole / 2))),
                HasSubstr("cancelled"));
    const std::string path =
        runner.Files().at(std::array{".checkpoint", ".ply", ".table"}[trial % 3]);
    std::string bytes = ReadFile(path);
    const size_t at = random.Below(bytes.size());
    if (trial % 2 == 0) {
      bytes[at] = static_cast<char>(bytes[at] ^ 1 << random.Below(8));
    } else {
      bytes.resize(at);
    }
    std::ofstream(path, std::ios::binary) << bytes;

    // Damage does no harm in what is written again, or never read.
    const std::string result = runner.Run();
    if (result == "right") continue;
    ++caught;
    ASSERT_THAT(result, AllOf(HasSubstr(path), HasSubstr("remove"))) << trial;
    fs::remove(path);
    ASSERT_EQ(runner.Run(), "right") << trial;
  }
  EXPECT_GT(caught, 24);
}

TEST(Job, TrustsNoOtherRunsPly) {
  JobRunner first(MakeGame(3, 4, 3));
  JobRunner second(MakeGame(3, 4, 3));
  first.StopPartWay();
  second.StopPartWay();
  fs::rename(second.Files().at(".ply"), first.Files().at(".ply"));
  EXPECT_THAT(first.Run(), HasSubstr(".ply: it is damaged"));
}

TEST(Job, LeavesOtherJobsAndFilesAlone) {
  JobRunner runner{Game()};
  runner.StopPartWay();
  const std::string mine = runner.work() + "/noughts-notes.txt";
  std::ofstream(mine) << "mine";
  const auto files = runner.Files();

  runner.spec().game = MakeGame(3, 3, 3, true);
  EXPECT_THAT(runner.Run(), HasSubstr("another job, 'solve --size 3x3 -k 3 --save FILE'"));
  runner.spec().game = Game();
  {
    internal::Cluster alone;
    const auto running =
        Must(internal::Job::Start(runner.spec(), alone, [](const std::string&) {}));
    EXPECT_THAT(runner.Run(), HasSubstr("a running job is using it"));
  }
  EXPECT_EQ(runner.Files(), files);
  EXPECT_EQ(runner.Run(), "right");
  EXPECT_THAT(runner.notes(), HasSubstr("going on from the checkpoint"));
  EXPECT_THAT(runner.Files(), ElementsAre(testing::Pair(".txt", mine)));
}

void ExpectToResume(const std::string& checkpoint, const Game& game) {
  JobRunner runner(game);
  ASSERT_EQ(runner.Run(), "right");
  const int whole = runner.ticks();
  fs::copy(DataFile(checkpoint), runner.work(), fs::copy_options::recursive);
  for (const auto& [kind, path] : runner.Files())
    fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);

  // Another version of zstd may pack the table's pieces otherwise, so it is the values that count.
  EXPECT_THAT(runner.Run(), testing::AnyOf("right", "another table"));
  EXPECT_THAT(runner.notes(), StartsWith("going on from the checkpoint: the sweep for X's wins"));
  EXPECT_LT(runner.ticks(), whole * 5 / 6);
  const auto table = Must(internal::TableReader::Open(runner.table()));
  std::map<Outcome, int> for_movers = {{Outcome::kOWins, 0}, {Outcome::kDraw, 0}};
  for (const Position& position : AllPositions(table->game(), {.outcome = Outcome::kInProgress})) {
    const Outcome value = Must(table->Value(position));
    ++for_movers[position.to_move() == Mark::kX ? value : internal::WithPlayersSwapped(value)];
  }
  const MoverCounts counts = Must(Solve(table->game())).totals;
  EXPECT_THAT(for_movers, ElementsAre(testing::Pair(Outcome::kXWins, counts.wins),
                                      testing::Pair(Outcome::kOWins, counts.loses),
                                      testing::Pair(Outcome::kDraw, counts.draws)));
}

TEST(Job, Version1StillResumes) { ExpectToResume("checkpoint-v1", MakeGame(3, 4, 3)); }

TEST(Job, Version2StillResumes) {
  ExpectToResume("checkpoint-v2",
                 Must(Game::FromRules({.rows = 3, .cols = 4, .k = 3, .wrap = true})));
}

TEST(Job, Version2StillResumesUnderGravity) {
  ExpectToResume("checkpoint-gravity-v2", WithGravity(2, 3, 3));
}

TEST(Job, RefusesTheCheckpointOfOtherPlies) {
  JobRunner runner(Game(), 4);
  runner.StopPartWay();
  runner.spec().up_to_ply = 5;
  EXPECT_THAT(runner.Run(),
              HasSubstr("another job, 'solve --size 3x3 -k 3 --save FILE --up-to-ply 4'"));
}

TEST(Job, RefusesTheCheckpointOfOtherRules) {
  JobRunner runner{Game()};
  runner.StopPartWay();
  runner.spec().game = Must(Game::FromRules({.wrap = true}));
  EXPECT_THAT(runner.Run(), HasSubstr("another job, 'solve --size 3x3 -k 3 --save"));
  runner.spec().game = Game();
  EXPECT_EQ(runner.Run(), "right");
  EXPECT_THAT(runner.notes(), HasSubstr("going on from the checkpoint"));
}

TEST(Job, RefusesANewerOrForeignCheckpoint) {
  JobRunner runner{Game()};
  runner.StopPartWay();
  const std::string path = runner.Files().at(".checkpoint");
  std::string bytes = ReadFile(path);
  bytes[8] = 99;
  for (const auto& [text, words] :
       {std::pair(bytes, "newer format version 99"),
        std::pair(std::string("my notes"), "not a Noughts checkpoint")}) {
    std::ofstream(path, std::ios::binary) << text;
    EXPECT_THAT(runner.Run(), HasSubstr(words));
    EXPECT_EQ(ReadFile(path), text);
    EXPECT_TRUE(runner.Files().contains(".ply"));
  }
}

}  // namespace
}  // namespace noughts::test
