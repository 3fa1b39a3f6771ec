#include "server/http.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <httplib.h>

#include <navsim_toolkit/json.hpp>
#include <navsim_toolkit/text.hpp>

#include "server/origins.hpp"
#include "viewer/page.hpp"

namespace navsim::toolkit {
namespace {

/// The threads for ordinary requests. Each open stream holds one more.
constexpr std::size_t kRequestThreads = 64;
constexpr std::chrono::seconds kSocketTimeout{2};

bool is_loopback(std::string_view name) { return name == "127.0.0.1" || name == "localhost" || name == "::1"; }

/// The name in a `Host` header, without its port and brackets.
std::string host_name(const std::string& host) {
  return host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
}

/// A constant-time comparison, so that the time of a reply does not give the token away.
bool matches_secret(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

/// In a URL a `+` stands for a space, but a token that is pasted there may have a `+` of its own.
std::string with_pluses(std::string text) {
  std::ranges::replace(text, ' ', '+');
  return text;
}

/// A browser that opens the live page is asked for the token, and a program is told how to send it.
Reply token_refusal(const httplib::Request& request) {
  if (request.path == "/" && request.get_header_value("Accept").find("text/html") != std::string::npos) {
    return {401, token_page_html(request.has_param("token")), "text/html; charset=utf-8"};
  }
  return error_reply(401, "unauthorized", "send the server's token as `Authorization: Bearer TOKEN`");
}

/// The library compresses a reply as the request's `Accept-Encoding` allows, and has no other switch. Its
/// Brotli takes seconds for a large reply, and any compression would hold a stream's events back.
void limit_encodings(const httplib::Request& request, bool may_compress) {
  const bool takes_gzip = request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos;
  auto& headers = const_cast<httplib::Headers&>(request.headers);
  headers.erase("Accept-Encoding");
  if (may_compress && takes_gzip) {
    headers.emplace("Accept-Encoding", "gzip");
  }
}

/// A browser asks first before a page of another origin sends JSON or a token. The question carries no token.
void answer_preflight(const httplib::Request& request, httplib::Response& response) {
  response.status = 204;
  response.set_header("Access-Control-Allow-Methods", "GET, POST");
  response.set_header("Access-Control-Max-Age", "600");
  if (request.has_header("Access-Control-Request-Headers")) {
    response.set_header("Access-Control-Allow-Headers",
                        request.get_header_value("Access-Control-Request-Headers"));
  }
  if (request.has_header("Access-Control-Request-Private-Network")) {
    response.set_header("Access-Control-Allow-Private-Network", "true");
  }
}

void send_reply(const Reply& reply, const httplib::Request& request, httplib::Response& response) {
  limit_encodings(request, !reply.stream);
  response.status = reply.status;
  if (reply.status == 401) {
    response.set_header("WWW-Authenticate", "Bearer");
  }
  if (!reply.stream) {
    response.set_content(reply.body, std::string(reply.type));
    return;
  }
  const auto provider = [stream = reply.stream](std::size_t /*offset*/, httplib::DataSink& sink) {
    stream([&](std::string_view piece) { return sink.write(piece.data(), piece.size()); });
    sink.done();
    return true;
  };
  // Without chunks, some clients wait to fill a buffer. HTTP/1.0, which proxies still speak, has none.
  if (request.version == "HTTP/1.0") {
    response.set_content_provider(std::string(reply.type), provider);
  } else {
    response.set_chunked_content_provider(std::string(reply.type), provider);
  }
}

}  // namespace

Reply error_reply(int status, std::string_view error, std::string_view message) {
  return {status, json_text({{"status", "error"}, {"error", error}, {"message", message}})};
}

class HttpServer::Listener : private httplib::Server {
 public:
  Listener(Access access, HttpServer::Handler handler)
      : access_(std::move(access)), handler_(std::move(handler)) {
    std::ranges::transform(access_.origins, access_.origins.begin(), origin_of);
    configure();
    route();
    bind();
    thread_ = std::thread([this] {
      listen_after_bind();
      has_ended_ = true;
    });
    while (!is_running() && !has_ended_) {  // Until then, stop() would do nothing.
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() override {
    stop();
    thread_.join();
  }

  [[nodiscard]] std::string url() const {
    const bool is_v6 = access_.host.find(':') != std::string::npos;
    return fmt::format("http://{}:{}", is_v6 ? "[" + access_.host + "]" : access_.host, access_.port);
  }

 private:
  void configure() {
    new_task_queue = [] { return new httplib::ThreadPool(kMaxStreams + kMaxViewers + kRequestThreads); };
    // Each connection serves one request, or a refused request's unread body would be parsed as the next.
    set_keep_alive_max_count(1);
    set_keep_alive_timeout(kSocketTimeout.count());
    set_read_timeout(kSocketTimeout);
    set_write_timeout(kSocketTimeout);
    set_tcp_nodelay(true);
    set_default_headers({{"Cache-Control", "no-store"},
                         {"X-Content-Type-Options", "nosniff"},
                         {"X-Frame-Options", "DENY"},
                         {"Vary", "Origin"}});
    // The library's own choice, SO_REUSEPORT, lets a second server share a port that is taken.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
  }

  void route() {
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      // The library would repeat a reply once for each range that is asked for.
      const_cast<httplib::Ranges&>(request.ranges).clear();
      if (is_from_allowed_origin(request)) {
        response.set_header("Access-Control-Allow-Origin", request.get_header_value("Origin"));
      }
      const std::optional<Reply> foreign = refuse_foreign(request);
      if (!foreign && request.method == "OPTIONS" && is_from_allowed_origin(request)) {
        answer_preflight(request, response);
      } else if (const std::optional<Reply> refusal = foreign ? foreign : refuse_token(request)) {
        send_reply(*refusal, request, response);
      } else if (request.method == "POST") {
        return HandlerResponse::Unhandled;
      } else {
        send_reply(handler_({request.method == "HEAD" ? "GET" : request.method,
                             request.path,
                             {},
                             request.get_param_value("format")}),
                   request, response);
      }
      return HandlerResponse::Handled;
    });
    Post(R"([\s\S]*)", [this](const httplib::Request& request, httplib::Response& response,
                              const httplib::ContentReader& read) {
      send_reply(answer_post(request, read), request, response);
    });
    set_error_handler([](const httplib::Request& request, httplib::Response& response) {
      if (response.body.empty()) {
        send_reply(
            error_reply(response.status, "bad_request", "this is not an HTTP request that can be served"),
            request, response);
      }
    });
  }

  void bind() {
    if (!is_loopback(access_.host) && access_.token.empty()) {
      throw InputError(
          fmt::format("--host {} needs a --token; only 127.0.0.1, ::1 and localhost go without", access_.host));
    }
    errno = 0;
    const int wanted = access_.port;
    access_.port = wanted == 0 ? bind_to_any_port(access_.host) : wanted;
    if (wanted == 0 ? access_.port < 0 : !bind_to_port(access_.host, wanted)) {
      const int reason = errno;
      throw InputError(fmt::format(
          "cannot listen on {}, port {}: {}", access_.host, wanted,
          reason == EADDRINUSE ? "the port is taken; choose another, or --port 0 for a free one"
                               : std::generic_category().message(reason == 0 ? EADDRNOTAVAIL : reason)));
    }
    ::listen(svr_sock_, SOMAXCONN);  // The library's backlog of 5 makes a burst of clients wait a second.
  }

  [[nodiscard]] bool is_from_allowed_origin(const httplib::Request& request) const {
    return std::ranges::count(access_.origins, to_lower(request.get_header_value("Origin"))) != 0;
  }

  /// Any web page can make a browser send requests here. `Origin` shows a cross-site request, and `Host` shows
  /// DNS rebinding.
  [[nodiscard]] std::optional<Reply> refuse_foreign(const httplib::Request& request) const {
    const std::string host = to_lower(request.get_header_value("Host"));
    const std::string name = host_name(host);
    if (!is_loopback(name) && name != to_lower(access_.host) && name != request.local_addr &&
        std::ranges::count(access_.other_names, name, to_lower) == 0) {
      return error_reply(403, "foreign_host", "`Host` is not a name of this server; see --allow-host");
    }
    const std::string origin = to_lower(request.get_header_value("Origin"));
    if (request.has_header("Origin") && origin != "http://" + host && origin != "https://" + host &&
        !is_from_allowed_origin(request)) {
      return error_reply(403, "foreign_origin",
                         "requests from pages of another origin are refused; see --allow-origin");
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Reply> refuse_token(const httplib::Request& request) const {
    constexpr std::string_view kScheme = "bearer ";
    const std::string header = request.get_header_value("Authorization");
    const bool is_in_header = to_lower(header).starts_with(kScheme);
    if (!access_.token.empty() && !(is_in_header ? matches_secret(header.substr(kScheme.size()), access_.token)
                                                 : matches_secret(with_pluses(request.get_param_value("token")),
                                                                  with_pluses(access_.token)))) {
      return token_refusal(request);
    }
    return std::nullopt;
  }

  /// The size limit applies to the decoded body, so chunking or compression does not get around it.
  [[nodiscard]] Reply answer_post(const httplib::Request& request, const httplib::ContentReader& read) const {
    // A client that is cut off while it sends never sees the refusal, so some excess is read and dropped.
    constexpr std::size_t kMostRead = 32 * kMaxBodyBytes;
    if (request.is_multipart_form_data()) {
      return error_reply(415, "bad_request", "the body must be JSON, not a form");
    }
    std::string body;
    std::size_t size = 0;
    const bool has_body = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
    const bool is_whole = !has_body || read([&](const char* data, std::size_t length) {
      size += length;
      body.append(data, size <= kMaxBodyBytes ? length : 0);
      return size <= kMostRead;
    });
    if (size > kMaxBodyBytes) {
      return error_reply(413, "too_large", "the body is over the limit of 1 MiB");
    }
    return is_whole ? handler_({request.method, request.path, std::move(body)})
                    : error_reply(400, "bad_request", "the body was cut short");
  }

  Access access_;
  HttpServer::Handler handler_;
  std::atomic<bool> has_ended_ = false;
  std::thread thread_;
};

HttpServer::HttpServer(Access access, Handler handler)
    : listener_(std::make_unique<Listener>(std::move(access), std::move(handler))) {}
HttpServer::~HttpServer() = default;
std::string HttpServer::url() const { return listener_->url(); }

}  // namespace navsim::toolkit
