package gitdiff

import (
	"reflect"
	"testing"
)

func TestAPatchGivesEachFilesLines(t *testing.T) {
	patch := `diff --git a/a b.sql b/a b.sql
--- a/a b.sql	
+++ b/a b.sql	
@@ -2 +2 @@ select
--- a comment
+++ a line
@@ -9,2 +8,0 @@
-x
-y
diff --git "a/tab\tname" "b/tab\tname"
--- /dev/null
+++ "b/tab\tname"
@@ -0,0 +1,3 @@
diff --git a/logo.png b/logo.png
Binary files a/logo.png and b/logo.png differ
diff --git a/old.go b/old.go
--- a/old.go
+++ /dev/null
@@ -1,5 +0,0 @@
`
	want := []Change{
		{Path: "a b.sql", Lines: []Range{{2, 2}, {9, 8}}},
		{Path: "tab\tname", Added: true, Lines: []Range{{1, 3}}},
		{Path: "old.go", Deleted: true, Lines: []Range{{1, 0}}},
	}
	if got := parse([]byte(patch)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
