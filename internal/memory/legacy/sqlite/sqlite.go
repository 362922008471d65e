// Package sqlite reads the rows of ordinary tables from a SQLite 3 database and its write-ahead log.
// It only ever reads, and the work it does on a damaged file is bounded by the file's size.
//
// The format is described at https://www.sqlite.org/fileformat2.html. Tables declared WITHOUT ROWID,
// generated columns and UTF-16 databases are not supported.
package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	magic       = "SQLite format 3\x00"
	headerBytes = 100
	// minUsable is the least room that a page may have after its reserved bytes.
	minUsable = 480
)

var be = binary.BigEndian

// ErrDamaged marks a file that breaks the format's rules.
var ErrDamaged = errors.New("the database is damaged")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// A DB is a database as of its last commit. Its files must not change while it is in use.
type DB struct {
	main, log *io.SectionReader
	// logged has the offset in the log of each page's last committed version.
	logged           map[uint32]int64
	pageSize, usable int
	tables           map[string]table
}

// A table is an entry of the schema.
type table struct {
	root uint32
	sql  string
}

// Open reads the schema. log is the -wal file, or nil if there is none.
func Open(main, log *io.SectionReader) (*DB, error) {
	db := &DB{main: main, log: log, tables: map[string]table{}}
	if main.Size() == 0 {
		return db, nil // To SQLite, an empty file is a database without tables.
	}
	header := make([]byte, headerBytes)
	if _, err := main.ReadAt(header, 0); err != nil && err != io.EOF {
		return nil, err
	}
	if string(header[:len(magic)]) != magic {
		return nil, errors.New("it is not a SQLite 3 database")
	}
	if db.pageSize = int(be.Uint16(header[16:])); db.pageSize == 1 {
		db.pageSize = 1 << 16
	}
	db.usable = db.pageSize - int(header[20])
	if db.usable < minUsable || db.pageSize&(db.pageSize-1) != 0 {
		return nil, damaged("its pages have %d bytes", db.pageSize)
	}
	if err := db.readLog(); err != nil {
		return nil, err
	}
	first, err := db.page(1)
	if err != nil {
		return nil, err
	}
	if be.Uint32(first[56:]) > 1 {
		return nil, errors.New("its text is not UTF-8")
	}
	schema := table{1, "CREATE TABLE sqlite_schema(type, name, tbl_name, rootpage, sql)"}
	return db, db.scan(schema, func(r Row) {
		if r.Text("type") == "table" {
			db.tables[strings.ToLower(r.Text("name"))] = table{uint32(r.Int("rootpage")), r.Text("sql")}
		}
	})
}

// page returns the usable part of a page, in memory of its own.
func (db *DB) page(number uint32) ([]byte, error) {
	source, offset := db.main, (int64(number)-1)*int64(db.pageSize)
	if at, ok := db.logged[number]; ok {
		source, offset = db.log, at
	}
	if number == 0 || offset+int64(db.pageSize) > source.Size() {
		return nil, damaged("page %d is missing", number)
	}
	page := make([]byte, db.usable)
	if n, err := source.ReadAt(page, offset); n < len(page) {
		return nil, err
	}
	return page, nil
}

// Scan visits a table's rows in the order of their rowids. A table that does not exist has none.
func (db *DB) Scan(name string, visit func(Row)) error {
	t, ok := db.tables[strings.ToLower(name)]
	if !ok {
		return nil
	}
	if err := db.scan(t, visit); err != nil {
		return fmt.Errorf("table %s: %w", name, err)
	}
	return nil
}

func (db *DB) scan(t table, visit func(Row)) error {
	columns := parseColumns(t.sql)
	w := walk{db: db, seen: map[uint32]bool{}, visit: func(rowid int64, payload []byte) error {
		values, err := decodeRecord(payload)
		if err == nil {
			visit(Row{columns, rowid, values})
		}
		return err
	}}
	return w.tree(t.root, 0)
}
