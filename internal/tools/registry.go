// Package tools lists every tool. Each is declared once, in the package of its family; package call
// says how.
package tools

import (
	"slices"

	"stele-context/internal/tools/agent"
	"stele-context/internal/tools/annotations"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/dashboard"
	"stele-context/internal/tools/deps"
	"stele-context/internal/tools/enrichment"
	"stele-context/internal/tools/exact"
	"stele-context/internal/tools/indexing"
	"stele-context/internal/tools/locks"
	"stele-context/internal/tools/search"
	"stele-context/internal/tools/sessions"
	"stele-context/internal/tools/spending"
	"stele-context/internal/tools/status"
	"stele-context/internal/tools/symbols"
)

// registry has every tool, in the order in which clients see them.
var registry = []*call.Tool{
	agent.OverviewTool,
	search.CodeSearchTool,
	agent.GrepTool,
	agent.ReadTool,
	agent.UsesTool,
	agent.TraceTool,
	agent.ImpactTool,
	agent.NotesTool,
	search.SearchTool,
	search.QueryTool,
	search.SearchCodeTool,
	search.SearchDocsTool,
	exact.AgentGrepTool,
	exact.SearchTextTool,
	search.FindSimilarTool,
	symbols.FindDefinitionTool,
	symbols.FindReferencesTool,
	symbols.FileOutlineTool,
	symbols.GetSymbolTool,
	symbols.RoutesTool,
	deps.ImpactTool,
	deps.CouplingTool,
	symbols.RebuildSymbolsTool,
	deps.BoundaryViolationsTool,
	deps.FindDocReferencesTool,
	deps.GraphExportTool,
	status.DetectModalityTool,
	status.SupportedFormatsTool,
	deps.DependenciesTool,
	deps.DependentsTool,
	deps.BlastRadiusTool,
	deps.CircularDepsTool,
	deps.DeadCodeTool,
	deps.MostCoupledTool,
	status.MapTool,
	status.FileTreeTool,
	indexing.IndexTool,
	indexing.ReindexTool,
	indexing.ReindexFileTool,
	status.IndexStatusTool,
	status.DoctorTool,
	spending.UsageStatsTool,
	spending.UsageBreakdownTool,
	spending.UsageDashboardTool,
	annotations.AnnotationsTool,
	annotations.AnnotateTool,
	annotations.GetAnnotationsTool,
	annotations.DeleteAnnotationTool,
	annotations.UpdateAnnotationTool,
	annotations.SearchAnnotationsTool,
	annotations.BulkAnnotateTool,
	enrichment.StoreSummaryTool,
	enrichment.BulkSummariesTool,
	enrichment.StoreAgentNotesTool,
	enrichment.BulkAgentNotesTool,
	enrichment.StoreEmbeddingTool,
	enrichment.BulkEmbeddingsTool,
	enrichment.LlmEmbedTool,
	status.EnrichmentPlanTool,
	symbols.RegisterDynamicTool,
	symbols.RemoveDynamicTool,
	symbols.GetDynamicTool,
	status.StatsTool,
	status.ProjectBriefTool,
	sessions.GetContextTool,
	sessions.DetectChangesTool,
	sessions.SearchHistoryTool,
	sessions.ReadFilesTool,
	sessions.HistoryTool,
	sessions.PruneHistoryTool,
	sessions.StaleChunksTool,
	sessions.ChunkHistoryTool,
	sessions.SaveKVTool,
	sessions.RelevantKVTool,
	sessions.RollbackTool,
	sessions.PruneChunksTool,
	sessions.ListSessionsTool,
	indexing.RemoveTool,
	locks.DocumentLockTool,
	locks.ListAgentsTool,
	locks.NotificationsTool,
	locks.SendMessageTool,
	locks.AcquireLockTool,
	locks.RefreshLockTool,
	locks.ReleaseLockTool,
	locks.LockStatusTool,
	locks.ReleaseAgentLocksTool,
	locks.ConflictsTool,
	locks.ReapLocksTool,
	batchTool,
	status.EnvironmentCheckTool,
	status.CleanBytecacheTool,
}

// dashboardTools are those that only the dashboard calls.
var dashboardTools = []*call.Tool{
	dashboard.DashboardFileTool, dashboard.DashboardDefinitionsTool, dashboard.DashboardSearchTool, dashboard.DashboardGraphTool,
	dashboard.DashboardNotesTool, dashboard.DashboardLocksTool, dashboard.DashboardHealthTool,
}

// All returns every tool, in the order in which clients see them.
func All() []*call.Tool { return slices.Clone(registry) }

// Lookup returns the tool with that name, or nil.
func Lookup(name string) *call.Tool { return call.Named(registry, name) }

// NewHost returns a host for every tool that has opened nothing yet.
func NewHost(o call.Options) *call.Host {
	if o.Dashboard {
		return call.NewHost(slices.Concat(registry, dashboardTools), o)
	}
	return call.NewHost(registry, o)
}

// ParseGroupRules reads the values of STELE_TOOLS and STELE_DISABLE.
func ParseGroupRules(keep, disable string) (call.GroupRules, error) {
	return call.GroupRulesOf(registry, keep, disable)
}
