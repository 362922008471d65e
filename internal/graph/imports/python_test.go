package imports_test

import (
	"testing"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/imports/importstest"
)

func TestPython(t *testing.T) {
	const script = "if __name__ == '__main__': pass\n"
	importstest.Check(t, []importstest.Sample{{
		Name: "src layout",
		Sources: `src/app/__init__.py src/app/a.py src/app/a.pyi src/app/stub.pyi src/app/json.py src/app/redis.py
			src/app/both.py src/app/both/__init__.py src/app/ns/x.py src/app/ns/yaml.py src/app/ns.txt tests/test_a.py tests/aid.py`,
		Want: `
			tests/test_a.py app src/app/__init__.py
			tests/test_a.py app.a src/app/a.py
			tests/test_a.py app.stub src/app/stub.pyi
			tests/test_a.py app.both src/app/both/__init__.py
			tests/test_a.py app.ns resolved
			tests/test_a.py app.gone unresolved
			tests/test_a.py aid tests/aid.py
			src/app/a.py json external
			src/app/a.py redis external
			src/app/a.py aid external
			src/app/a.py . src/app/__init__.py
			src/app/a.py .json src/app/json.py
			src/app/a.py .gone unresolved
			src/app/a.py .....a unresolved
			src/app/ns/x.py ..a src/app/a.py
			src/app/ns/x.py . resolved
			src/app/ns/x.py yaml external`,
	}, {
		Name:    "scripts",
		Files:   map[string]string{"bin/run.py": script, "bin/celery.py": script},
		Sources: "bin/random.py bin/time.py bin/lib.py bin/logging/x.py bin/deep/d.py docker/Dockerfile",
		Want: `
			bin/run.py random bin/random.py
			bin/run.py time external
			bin/run.py logging external
			bin/run.py docker external
			bin/run.py celery bin/celery.py
			bin/lib.py random external
			bin/celery.py celery external
			bin/deep/d.py celery external`,
	}, {
		Name: "declared roots",
		Files: map[string]string{
			"pyproject.toml": "[tool.pytest.ini_options]\npythonpath = [\n  \"lib\", # \"old\"\n  \"../up\",\n]\n[tool.poetry]\npackages = [{ include = \"p\", from = \"py\" }]\n",
			"setup.cfg":      "[options]\npackage_dir =\n    =code\n",
		},
		Sources: "t/t.py lib/a.py old/b.py py/p/__init__.py code/c.py up/d.py",
		Want: `
			t/t.py a lib/a.py
			t/t.py b external
			t/t.py p py/p/__init__.py
			t/t.py c code/c.py
			t/t.py d external`,
	}, {
		Name: "several distributions",
		Sources: `one/pyproject.toml one/src/one/__init__.py one/src/org/a.py one/common/__init__.py
			two/setup.py two/src/org/b.py two/common/__init__.py two/loose.py
			examples/e/setup.py examples/e/demo/__init__.py svc/api/v1/r.py svc/api/db.py`,
		Want: `
			two/loose.py one one/src/one/__init__.py
			two/loose.py org.a one/src/org/a.py
			two/loose.py org.b two/src/org/b.py
			two/loose.py common two/common/__init__.py
			two/loose.py demo external
			svc/api/v1/r.py common unresolved
			svc/api/v1/r.py loose external
			svc/api/v1/r.py api.db svc/api/db.py`,
	}, {
		Name:    "the standard library itself",
		Sources: "Lib/os.py Lib/encodings/__init__.py Lib/json/__init__.py",
		Want:    "Lib/json/__init__.py os Lib/os.py",
	}})
}

func TestSubmoduleStaysInItsPackage(t *testing.T) {
	for module, want := range map[string]string{".": ".x", "..": "..x", ".a": ".a.x", "a.b": "a.b.x"} {
		if got := imports.Submodule(lang.Import{Path: module}, "x").Path; got != want {
			t.Errorf("from %s import x gives %s, want %s", module, got, want)
		}
	}
}

// The packages are those in the wheels that setuptools, Hatch and uv build from these files.
func TestPythonLayoutsOfBuildTools(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "setuptools",
		Files: map[string]string{
			"a/pyproject.toml": "[tool.setuptools.package-dir]\n\"\" = \"lib\"\nnamed = \"impl/core\"\n",
			"b/setup.py":       `setup(name="p", packages=["second"], package_dir={"second": "impl"})`,
			"c/setup.cfg":      "[options]\npackage_dir =\n    third = impl\n    = lib\n",
		},
		Sources: `a/lib/top/__init__.py a/impl/core/__init__.py a/impl/core/sub/__init__.py a/tests/t.py
			b/impl/__init__.py b/impl/m.py c/impl/__init__.py c/lib/plain.py c/tests/t.py`,
		Want: `
			a/tests/t.py top a/lib/top/__init__.py
			a/tests/t.py named a/impl/core/__init__.py
			a/tests/t.py named.sub a/impl/core/sub/__init__.py
			a/tests/t.py named.gone unresolved
			a/tests/t.py core external
			a/tests/t.py second.m b/impl/m.py
			c/tests/t.py third c/impl/__init__.py
			c/tests/t.py plain c/lib/plain.py`,
	}, {
		Name:    "Hatch",
		Files:   map[string]string{"pyproject.toml": "[tool.hatch.build.targets.wheel]\npackages = [\"python/one\"]\n"},
		Sources: "python/one/__init__.py tests/t.py",
		Want:    "tests/t.py one python/one/__init__.py",
	}, {
		Name:    "uv",
		Files:   map[string]string{"pyproject.toml": "[tool.uv.build-backend]\nmodule-root = \"code\"\n"},
		Sources: "code/p/__init__.py tests/t.py",
		Want:    "tests/t.py p code/p/__init__.py",
	}})
}
