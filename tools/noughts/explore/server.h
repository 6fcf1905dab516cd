#pragma once

// The explorer's HTTP server. It decides who may ask and how much, and knows nothing of games.

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace noughts::cli {

struct Query {
  std::map<std::string, std::string> parameters;  // Without the token.
  std::string body;
};

// False once nobody is waiting for the answer.
using StillWanted = std::function<bool()>;

// The slow part of an answer, which gives JSON.
using Job = std::function<absl::StatusOr<std::string>(const StillWanted&)>;

struct Site {
  // By path. An error from the function itself is the request's fault, and has status 400.
  std::map<std::string, std::function<absl::StatusOr<Job>(const Query&)>> questions;

  struct File {
    std::string type;
    std::string text;
  };
  // By path. In the text of "/", the server puts its token in place of "{{token}}".
  std::map<std::string, File> files;
};

class Server {
 public:
  static constexpr size_t kMostBodyBytes = 4 << 20;
  static constexpr int kMostQuestions = 32;  // At once.

  // It listens on 127.0.0.1 alone. Port 0 is any free one.
  static absl::StatusOr<std::unique_ptr<Server>> Listen(Site site, int port);

  virtual ~Server() = default;

  virtual std::string address() const = 0;

  // An address that leads to the other one just once. It may go on a command line, which every user
  // of the machine can read.
  virtual std::string NewAddressForOneUse() = 0;

  // It returns only if the socket fails.
  virtual void Run() = 0;
};

}  // namespace noughts::cli
