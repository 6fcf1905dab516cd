#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "noughts/base/file.h"

namespace noughts::internal {

// A part of a proof, about the image of a position under that symmetry.
struct Citation {
  uint64_t part = 0;
  int symmetry = 0;

  std::string ToString() const;
};

// What a search wants to know again after a restart, or from another process. The first word is a
// NoteKind, and the rest are that search's own.
struct Note {
  enum Kind : uint8_t { kByThreats, kByProofNumbers };

  uint64_t part = 0;  // That proves what it says, or 0 for an estimate.
  std::vector<uint64_t> words;
};

// Which of several processes this is. Each takes first the moves that are its own.
struct Rank {
  int number = 0;
  int count = 1;

  bool Owns(uint64_t hash) const { return static_cast<int>((hash >> 20) % count) == number; }
};

// The finished parts of a proof, in a file that only grows, so that no search need hold them.
// Threads may add to it at once.
//
// Version 1 of the file is a row of zstd frames of words. The first has kMagic, the version and the
// text of the rules. Each other has a part's number, the parts that it cites, a note and the
// part's text. A list or a text starts with its length.
class Journal {
 public:
  struct Options {
    Rank rank = {};        // Only rank 0 has the file.
    bool resumes = false;  // Whether notes are wanted.
  };

  Journal(File file, Options options) : file_(std::move(file)), options_(options) {}

  // Reads what the file has, up to any frame that was cut or damaged, or else starts it. It gives
  // the bytes that it had to drop.
  absl::StatusOr<uint64_t> Load(const std::string& rules,
                                absl::FunctionRef<void(const Note&)> learn);

  Rank rank() const { return options_.rank; }
  bool wants_notes() const { return options_.resumes || options_.rank.count > 1; }

  // `text` is all that follows "part NUMBER". It gives the number.
  uint64_t AddPart(std::string_view text, std::span<const uint64_t> cited,
                   std::span<const uint64_t> note);
  void AddEstimate(std::span<const uint64_t> note) { Add(0, "", {}, note); }

  // Between processes: the frames that have been added here since the last call, and the notes in
  // any such frames. Rank 0 keeps those of the others.
  std::string TakeFrames();
  void Receive(std::string_view frames, absl::FunctionRef<void(const Note&)> learn);

  // Calls write(text) for those parts and all that they cite, each after the ones that it cites.
  absl::Status WriteParts(std::span<const Citation> roots,
                          absl::FunctionRef<absl::Status(std::string_view)> write) const;

  // The first failure to write, after which nothing more is kept.
  absl::Status status() const;
  uint64_t parts() const;
  uint64_t memory_bytes() const;

 private:
  struct Place {
    uint64_t offset;
    uint64_t bytes;
  };

  void Add(uint64_t part, std::string_view text, std::span<const uint64_t> cited,
           std::span<const uint64_t> note);
  void Keep(uint64_t part, std::string_view frame);

  const File file_;
  const Options options_;
  mutable std::mutex mutex_;  // Guards all below.
  uint64_t end_ = 0;
  absl::flat_hash_map<uint64_t, Place> places_;
  std::string unsent_;
  absl::Status status_;
};

}  // namespace noughts::internal
