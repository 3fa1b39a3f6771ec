// The HTTP transport and its access checks. It keeps cpp-httplib out of the rest of the server.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <navsim_toolkit/server.hpp>

namespace navsim::toolkit {

inline constexpr std::size_t kMaxBodyBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxStreams = 256;
inline constexpr std::size_t kMaxViewers = 16;

struct Request {
  std::string method;
  std::string path;
  std::string body;
  std::string format{};  ///< The query parameter of that name.
};

/// Sends the next piece of a streamed reply. Returns false if the client has gone.
using Sink = std::function<bool(std::string_view)>;

struct Reply {
  int status = 200;
  std::string body{};
  std::string_view type = "application/json";
  std::function<void(const Sink&)> stream{};  ///< If set, it writes the body. The reply ends when it returns.
};

[[nodiscard]] Reply error_reply(int status, std::string_view error, std::string_view message);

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

}  // namespace navsim::toolkit
