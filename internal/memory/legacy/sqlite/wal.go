package sqlite

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
)

const (
	logHeaderBytes   = 32
	frameHeaderBytes = 24
	// The lowest bit of logMagic is set when checksums read words as big-endian.
	logMagic   = 0x377f0682
	logVersion = 3007000
)

// A checksum runs from the log's header through every frame.
type checksum struct {
	order binary.ByteOrder
	a, b  uint32
}

func (c *checksum) add(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		c.a += c.order.Uint32(data) + c.b
		c.b += c.order.Uint32(data[4:]) + c.a
	}
}

func (c *checksum) equals(stored []byte) bool {
	return c.a == be.Uint32(stored) && c.b == be.Uint32(stored[4:])
}

// readLog finds the committed pages of the log. As in SQLite, the log ends at the first header that
// does not check out: what follows is a torn write, or is left from before a checkpoint.
func (db *DB) readLog() error {
	if db.log == nil || db.log.Size() <= logHeaderBytes {
		return nil
	}
	header := make([]byte, logHeaderBytes)
	if _, err := db.log.ReadAt(header, 0); err != nil {
		return err
	}
	sum := checksum{order: binary.LittleEndian}
	if be.Uint32(header)&1 != 0 {
		sum.order = be
	}
	sum.add(header[:24])
	if be.Uint32(header)&^1 != logMagic || !sum.equals(header[24:]) {
		return nil
	}
	if version := be.Uint32(header[4:]); version != logVersion {
		return fmt.Errorf("its log has the unknown version %d", version)
	}
	if be.Uint32(header[8:]) != uint32(db.pageSize) {
		return damaged("its log has pages of another size")
	}
	db.logged = map[uint32]int64{}
	pending := map[uint32]int64{}
	frame := make([]byte, frameHeaderBytes+db.pageSize)
	for at := int64(logHeaderBytes); at+int64(len(frame)) <= db.log.Size(); at += int64(len(frame)) {
		if n, err := db.log.ReadAt(frame, at); n < len(frame) {
			return err
		}
		sum.add(frame[:8])
		sum.add(frame[frameHeaderBytes:])
		if sameSalts := bytes.Equal(frame[8:16], header[16:24]); !sameSalts || !sum.equals(frame[16:]) {
			break
		}
		pending[be.Uint32(frame)] = at + frameHeaderBytes
		if commits := be.Uint32(frame[4:]) != 0; commits {
			maps.Copy(db.logged, pending)
			clear(pending)
		}
	}
	return nil
}
