// These programs' way with errors: stop.
#ifndef CHECK_HPP
#define CHECK_HPP

#include <moonnavkit.hpp>

#include <cstdio>
#include <cstdlib>

inline void check(mnk::Status status) {
    if (status.failed()) {
        std::fprintf(stderr, "%s: %s\n", status.name(), status.message());
        std::exit(EXIT_FAILURE);
    }
}

template <class T> T take(mnk::Result<T> result) {
    check(result.status);
    return std::move(result.value);
}

#endif
