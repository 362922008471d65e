package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestZig(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "files and modules",
		Files: map[string]string{
			"build.zig": `pub fn build(b: *std.Build) void {
				_ = b.addModule("empty", .{});
				_ = b.addModule("lib", .{ .root_source_file = b.path("src/lib.zig") });
				// _ = b.addModule("old", .{ .root_source_file = b.path("src/lib.zig") });
				const inner = b.createModule(.{
					.root_source_file = b.path("src/inner.zig"),
				});
				exe.root_module.addImport("core", inner);
				exe.root_module.addImport("net", dep.module("net"));
				_ = b.createModule(.{ .imports = &.{.{ .name = "again", .module = inner }} });
			}`,
			"build.zig.zon": `.{ .dependencies = .{ .clap = .{ .url = "u" } } }`,
		},
		Sources: "src/main.zig src/lib.zig src/inner.zig src/old.zig",
		Want: `
			src/main.zig lib.zig src/lib.zig
			src/main.zig ../build.zig.zon build.zig.zon
			src/main.zig build.zig unresolved
			src/main.zig std external
			src/main.zig lib src/lib.zig
			src/main.zig core src/inner.zig
			src/main.zig again src/inner.zig
			src/main.zig net external
			src/main.zig clap external
			src/main.zig empty unresolved
			src/main.zig old unresolved`,
	}})
}
