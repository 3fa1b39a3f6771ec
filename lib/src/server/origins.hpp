// The origins of web pages, which a browser sends in the `Origin` header.
#pragma once

#include <string>

namespace navsim::toolkit {

/// A URL's origin as a browser spells it: in lower case, with no default port and no final slash. Throws
/// InputError for anything but a scheme, a host and perhaps a port.
[[nodiscard]] std::string origin_of(const std::string& url);

}  // namespace navsim::toolkit
