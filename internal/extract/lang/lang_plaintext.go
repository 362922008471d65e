package lang

func init() {
	register(&Language{
		Name: "plaintext", Class: Docs, Extensions: []string{".txt"},
		except: []string{"cmakelists.txt", "cmakecache.txt", "requirements*.txt", "*[-_.]requirements.txt", "constraints*.txt"},
	})
}
