#!/bin/sh
# Cargo's linker for the Linux wheels. Zig links against any version of glibc, for any processor: see make/wheel.mk.
exec cargo-zigbuild zig cc -- -target "$ZIG_TARGET" "$@"
