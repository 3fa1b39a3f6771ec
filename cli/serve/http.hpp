// HTTP, and who may use it. Only http.cpp knows cpp-httplib.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace navsim::cli {

inline constexpr std::size_t kMaxBodyBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxStreams = 256;
inline constexpr std::size_t kMaxViewers = 16;

struct Request {
  std::string method;
  std::string path;
  std::string body;
};

/// Takes the next piece of a stream; false ends it.
using Sink = std::function<bool(std::string_view)>;

struct Reply {
  int status = 200;
  std::string body{};
  std::string_view type = "application/json";
  std::function<void(const Sink&)> stream{};  ///< In place of `body`. The reply ends when this returns.
};

[[nodiscard]] Reply error_reply(int status, std::string_view error, std::string_view message);

struct Access {
  std::string host = "127.0.0.1";
  int port = 0;  ///< 0 picks a free one.
  std::string token{};
  std::vector<std::string> other_names{};  ///< That `Host` may give.
};

/// Serves on threads of its own for as long as it lives.
class HttpServer {
 public:
  using Handler = std::function<Reply(const Request&)>;

  /// Throws InputError.
  HttpServer(Access access, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  /// Waits for the handlers and streams that are running.
  ~HttpServer();

  [[nodiscard]] std::string url() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

/// A client, for the benchmark. The status is 0 if there was no reply.
[[nodiscard]] int http_post(const std::string& url, const std::string& path, const std::string& body);
void http_follow(const std::string& url, const std::string& path, const Sink& sink);

}  // namespace navsim::cli
