"""Repositories that let Bazel build with the system's libraries, and with no network."""

# The targets of @system, and the pkg-config packages behind each.
_LIBRARIES = {
    "absl": [
        "absl_flat_hash_set",
        "absl_function_ref",
        "absl_int128",
        "absl_statusor",
        "absl_str_format",
        "absl_strings",
    ],
    "benchmark": ["benchmark"],
    "cli11": ["CLI11"],
    "gtest": ["gmock", "gtest_main"],
    "httplib": ["cpp-httplib"],
    "hwy": ["libhwy"],
    "icu": ["icu-uc"],
    "zstd": ["libzstd"],
    "json": ["nlohmann_json"],
}

def _pkg_config(ctx, flag, packages):
    result = ctx.execute(["pkg-config", flag] + packages)
    if result.return_code != 0:
        fail("pkg-config cannot find %s; tools/test.sh installs it or names it.\n%s" %
             (", ".join(packages), result.stderr))
    return [word for word in result.stdout.strip().split(" ") if word]

def _system_impl(ctx):
    for least in ctx.read(Label("//tools/build:least_versions.txt")).splitlines():
        _pkg_config(ctx, "--cflags", [least])
    rules = [
        'load("@rules_cc//cc:defs.bzl", "cc_library")',
        'package(default_visibility = ["//visibility:public"])',
    ]
    folders = {}
    for name, packages in _LIBRARIES.items():
        cflags = _pkg_config(ctx, "--cflags", packages)

        # Bazel takes headers from outside the compiler's own folders only through links.
        includes = {}
        for folder in [flag[2:] for flag in cflags if flag.startswith("-I")]:
            includes[folders.setdefault(folder, "include%d" % len(folders))] = True
        rules.append("cc_library(name = %r, textual_hdrs = glob(%r, allow_empty = True), includes = %r, defines = %r, linkopts = %r)" % (
            name,
            [link + "/**" for link in includes],
            list(includes.keys()),
            [flag[2:] for flag in cflags if flag.startswith("-D")],
            _pkg_config(ctx, "--libs", packages) + ["-pthread"],
        ))
    for folder, link in folders.items():
        ctx.symlink(folder, link)
    ctx.file("BUILD", "\n".join(rules) + "\n")

system_repository = repository_rule(_system_impl, environ = ["PKG_CONFIG_PATH"], local = True)

def system_libraries():
    """Makes @system, with a target for each installed library."""
    system_repository(name = "system")

def _files_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_files = repository_rule(_files_impl, attrs = {"files": attr.string_dict()})

def _native_rules(language, kinds):
    macro = "def {0}(**kwargs):\n    native.{0}(**kwargs)\n"
    _files(name = "rules_" + language, files = {
        language + "/BUILD": "",
        language + "/defs.bzl": "".join([macro.format(kind) for kind in kinds]),
    })

def offline_stand_ins():
    """Replaces the repositories that Bazel itself would download. `bazel coverage` is lost."""
    _native_rules("cc", ["cc_binary", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"])
    _native_rules("java", ["java_import", "java_runtime", "java_toolchain"])
    _native_rules("python", ["py_binary", "py_library", "py_test"])
    _files(name = "bazel_skylib", files = {
        "BUILD": "",
        "bzl_library.bzl": "def bzl_library(**kwargs):\n    pass\n",
    })
    _files(name = "remote_coverage_tools", files = {
        "BUILD": 'exports_files(["coverage_report_generator", "lcov_merger"])\n',
        "coverage_report_generator": "",
        "lcov_merger": "",
    })
