#include "server/origins.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <navsim/scenario.hpp>
#include <navsim_toolkit/text.hpp>

namespace navsim::toolkit {

std::string origin_of(const std::string& url) {
  constexpr std::string_view kSeparator = "://";
  std::string origin = to_lower(url.substr(0, url.size() - (url.ends_with('/') ? 1 : 0)));
  const std::size_t scheme_end = origin.find(kSeparator);
  const std::string host = scheme_end == std::string::npos ? "" : origin.substr(scheme_end + kSeparator.size());
  if (scheme_end == 0 || host.empty() ||
      host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != std::string::npos) {
    throw InputError(fmt::format(
        "--allow-origin must be a scheme, a host and perhaps a port, such as http://localhost:5173, not `{}`",
        url));
  }
  if ((origin.starts_with("http:") && host.ends_with(":80")) ||
      (origin.starts_with("https:") && host.ends_with(":443"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

}  // namespace navsim::toolkit
