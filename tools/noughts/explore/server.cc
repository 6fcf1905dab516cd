#include "tools/noughts/explore/server.h"

#include <httplib.h>
#include <sys/socket.h>

#include <atomic>
#include <cerrno>
#include <mutex>
#include <random>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "noughts/base/numbers.h"
#include "noughts/base/status_macros.h"
#include "noughts/document/render.h"

namespace noughts::cli {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kJsonType = "application/json; charset=utf-8";

std::string NewSecret() {
  std::random_device device("/dev/urandom");
  return absl::StrFormat("%08x%08x%08x%08x", device(), device(), device(), device());
}

// Its time does not show where they differ.
bool IsSecret(const std::string& secret, const std::string& given) {
  int different = secret.empty() || given.size() != secret.size() ? 1 : 0;
  for (size_t i = 0; i < std::min(secret.size(), given.size()); ++i)
    different |= secret[i] ^ given[i];
  return different == 0;
}

std::string ErrorJson(absl::string_view message) {
  return internal::RenderJson({{"error", std::string(message)}});
}

void RefuseRequest(int status, absl::string_view message, httplib::Response& response) {
  response.status = status;
  response.set_content(ErrorJson(message), kJsonType);
}

std::string WhyNot(int status) {
  switch (status) {
    case 404:
      return "there is no such address";
    case 413:
      return absl::StrCat("a request may have at most ",
                          internal::ByteSize(Server::kMostBodyBytes));
    case 414:
      return "an address may have at most 8K";
    default:
      return "the request cannot be read";
  }
}

class LoopbackServer final : public Server {
 public:
  explicit LoopbackServer(Site site) : site_(std::move(site)) {
    // The library's own options would let a second server share a port that is in use.
    http_.set_socket_options([this](int socket) {
      const int yes = 1;
      setsockopt(socket_ = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    // A connection holds a thread, so none is kept, and some threads are left to refuse with.
    http_.new_task_queue = [] { return new httplib::ThreadPool(2 * size_t{kMostQuestions}); };
    http_.set_keep_alive_max_count(1).set_read_timeout(2).set_tcp_nodelay(true);
    http_.set_payload_max_length(kMostBodyBytes);
    http_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
          "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"Cache-Control", "no-store"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"Referrer-Policy", "no-referrer"},
         {"X-Content-Type-Options", "nosniff"}});
    http_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          return Admit(request, response) ? httplib::Server::HandlerResponse::Unhandled
                                          : httplib::Server::HandlerResponse::Handled;
        });
    http_.set_error_handler([](const httplib::Request&, httplib::Response& response) {
      if (response.body.empty()) RefuseRequest(response.status, WhyNot(response.status), response);
    });
    for (const auto& [path, question] : site_.questions) {
      const auto ask = [this](const httplib::Request& request, httplib::Response& response) {
        Ask(request, response);
      };
      http_.Get(path, ask).Post(path, ask);
    }
  }

  absl::Status Bind(int port) {
    port_ = port == 0                             ? http_.bind_to_any_port(kLoopback)
            : http_.bind_to_port(kLoopback, port) ? port
                                                  : -1;
    // The library lets only five connections wait, and any more would be tried again a second
    // later.
    if (port_ > 0 && listen(socket_, SOMAXCONN) == 0) return absl::OkStatus();
    return absl::UnavailableError(
        absl::StrCat("cannot listen on port ", port, ": ",
                     errno == EADDRINUSE ? "it is in use" : std::generic_category().message(errno),
                     "; choose another with --port, or leave that out"));
  }

  std::string address() const override { return absl::StrCat(Root(), "?token=", token_); }

  std::string NewAddressForOneUse() override {
    const std::lock_guard lock(mutex_);
    return absl::StrCat(Root(), "?once=", once_ = NewSecret());
  }

  void Run() override { http_.listen_after_bind(); }

 private:
  std::string Root() const { return absl::StrCat("http://", kLoopback, ":", port_, "/"); }

  bool UseOnce(const std::string& given) {
    const std::lock_guard lock(mutex_);
    if (!IsSecret(once_, given)) return false;
    once_.clear();
    return true;
  }

  // It runs before any body is read. False if it has answered the request itself.
  bool Admit(const httplib::Request& request, httplib::Response& response) {
    // A larger body is not even read to its end, so its sender may not get the refusal.
    constexpr uint64_t kMostToSkip = 16 * kMostBodyBytes;
    const std::string host = request.get_header_value("Host");
    const std::string port = port_ == 80 ? "" : absl::StrCat(":", port_);
    uint64_t length = 0;
    const bool sized = absl::SimpleAtoi(request.get_header_value("Content-Length"), &length);
    const auto file = site_.files.find(request.path);
    if (host != kLoopback + port && host != "localhost" + port) {
      RefuseRequest(403, "this server answers only at " + Root(), response);
    } else if (UseOnce(request.get_param_value("once"))) {
      response.set_redirect(address(), 303);
    } else if (!IsSecret(token_, request.get_param_value("token"))) {
      RefuseRequest(
          403, "the token is missing or wrong; use the address that 'noughts explore' has printed",
          response);
    } else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
               (request.method == "POST" && !sized)) {
      RefuseRequest(411, "a body must be plain, and have its Content-Length", response);
    } else if (length > kMostToSkip) {
      RefuseRequest(413, WhyNot(413), response);
    } else if (request.method != "GET" && request.method != "POST") {
      RefuseRequest(405, "it takes only GET and POST", response);
    } else if (file != site_.files.end()) {
      response.set_content(absl::StrReplaceAll(file->second.text, {{"{{token}}", token_}}),
                           file->second.type);
    } else {
      return true;
    }
    return false;
  }

  absl::StatusOr<Job> Prepare(const httplib::Request& request) const {
    Query query = {{}, request.body};
    for (const auto& [name, value] : request.params) {
      if (name != "token" && !query.parameters.emplace(name, value).second)
        return absl::InvalidArgumentError(absl::StrCat("'", name, "' is given twice"));
    }
    return site_.questions.at(request.path)(query);
  }

  // The job runs while its answer is being sent, as only then does the library tell of a client
  // that has gone.
  void Ask(const httplib::Request& request, httplib::Response& response) {
    const int others = questions_++;
    const std::shared_ptr<std::atomic<int>> counted(&questions_, [](auto* count) { --*count; });
    if (others >= kMostQuestions) {
      return RefuseRequest(
          429, absl::StrCat("it takes at most ", kMostQuestions, " questions at once"), response);
    }
    const absl::StatusOr<Job> job = Prepare(request);
    if (!job.ok()) return RefuseRequest(400, job.status().message(), response);
    response.set_chunked_content_provider(
        kJsonType, [counted, job = *job](size_t, httplib::DataSink& sink) {
          std::string text;
          try {
            const absl::StatusOr<std::string> answer = job(sink.is_writable);
            text = answer.ok() ? *answer : ErrorJson(answer.status().message());
          } catch (const std::bad_alloc&) {
            text = ErrorJson("ran out of memory; start again with a smaller --memory");
          }
          const bool written = sink.write(text.data(), text.size());
          sink.done();
          return written;
        });
  }

  const Site site_;
  const std::string token_ = NewSecret();
  httplib::Server http_;
  int socket_ = -1;
  int port_ = 0;
  std::atomic<int> questions_ = 0;
  std::mutex mutex_;  // Guards `once_`.
  std::string once_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Listen(Site site, int port) {
  auto server = std::make_unique<LoopbackServer>(std::move(site));
  NOUGHTS_RETURN_IF_ERROR(server->Bind(port));
  return server;
}

}  // namespace noughts::cli
