package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const (
	versionFields = `version at node author reason account file fileTime sameAs runningOn`
	// listedDifferences bounds those of one version in the list of all, since a table may have 500,000 rows.
	listedDifferences = 100
	differencesPage   = 1000
)

type versionView struct {
	Version   int        `json:"version"`
	At        time.Time  `json:"at"`
	Node      string     `json:"node"`
	Author    *string    `json:"author"`
	Reason    *string    `json:"reason"`
	Account   *string    `json:"account"`
	File      *string    `json:"file"`
	FileTime  *time.Time `json:"fileTime"`
	SameAs    *int       `json:"sameAs"`
	RunningOn []string   `json:"runningOn"`

	Differences     []differenceView `json:"differences"`
	MoreDifferences int64            `json:"moreDifferences"`
	// Unknown says why the differences cannot be given.
	Unknown string `json:"unknown,omitempty"`
}

type differenceView struct {
	Setting string  `json:"setting"`
	Row     *string `json:"row"`
	Change  string  `json:"change"`
	Old     *string `json:"old"`
	New     *string `json:"new"`
}

func configHistoryCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history [VERSION]",
		Short: "List the recorded versions, each with its differences from the one before",
		Long: `List the recorded versions of the configuration, newest first, each with up to 100 of its
differences from the one before. With a VERSION, show only that one, with all of them.

A secret is shown as *** and a variable as ${NAME}. The author and the reason are what
'serve' was told with --changed-by and --change-reason; nothing checks them.`,
		Example: `  jobledger config history
  jobledger config history --setting tables.units
  jobledger config history 7 --json`,
		Args: cobra.MaximumNArgs(1),
	}
	setting := cmd.Flags().String("setting", "", "show only the changes at or below this `NAME`, such as job_types.to-mes.url")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		h := history{r, *setting}
		if len(args) == 0 {
			return h.all(ctx)
		}
		number, err := strconv.ParseInt(args[0], 10, 32)
		if err != nil {
			return command.Misuse("%.40q is not a version's number. For a setting, use --setting", args[0])
		}
		return h.one(ctx, int(number))
	})
}

type history struct {
	*remote.Client
	setting string
}

func (h history) list() terminal.List[versionView] {
	if h.JSON {
		return terminal.JSONList[versionView](h.Stdout)
	}
	add := func(page []versionView) (err error) {
		for i := 0; i < len(page) && err == nil; i++ {
			err = page[i].write(h.Stdout)
		}
		return err
	}
	return terminal.PlainList(add)
}

func (h history) all(ctx context.Context) error {
	var lost error
	n, _, err := remote.CopyPages(h.list(), 0, func(variables apiclient.Variables) (remote.Page[versionView], error) {
		data, err := remote.Query[struct{ Configurations remote.Page[versionView] }](ctx, h.Client, `query($first: Int, $after: String) {
			configurations(first: $first, after: $after) { nodes { `+versionFields+` } `+remote.PageInfoFields+` } }`, variables)
		page := data.Configurations
		page.Nodes = nil
		for _, v := range data.Configurations.Nodes {
			err := h.addDifferences(ctx, &v, false)
			if refusal, ok := errors.AsType[*apiclient.Error](err); ok && refusal.Code == apiclient.NotFound {
				lost, v.Unknown = err, err.Error() // which must not hide the other versions
			} else if err != nil {
				return page, err
			}
			if h.setting == "" || len(v.Differences) > 0 || v.Unknown != "" {
				page.Nodes = append(page.Nodes, v)
			}
		}
		return page, err
	})
	if err == nil && n == 0 && h.setting != "" {
		h.Note("No version has had a setting %s. They are named as in 'jobledger config history 1'.", h.setting)
	}
	return cmp.Or(err, lost)
}

func (h history) one(ctx context.Context, number int) error {
	data, err := remote.Query[struct{ Configuration *versionView }](ctx, h.Client,
		`query($version: Int!) { configuration(version: $version) { `+versionFields+` } }`, apiclient.Variables{"version": number})
	if err != nil {
		return err
	}
	if data.Configuration == nil {
		return fmt.Errorf("there is no version %d. 'jobledger config history' lists them", number)
	}
	if err := h.addDifferences(ctx, data.Configuration, true); err != nil {
		return err
	}
	return terminal.WriteAll(h.list(), []versionView{*data.Configuration})
}

func (h history) addDifferences(ctx context.Context, v *versionView, all bool) error {
	variables := apiclient.Variables{"version": v.Version, "setting": h.setting, "first": listedDifferences}
	if all {
		variables["first"] = differencesPage
	}
	v.Differences = []differenceView{}
	for {
		data, err := remote.Query[struct {
			Configuration struct{ Differences remote.Page[differenceView] }
		}](ctx, h.Client, `query($version: Int!, $setting: String, $first: Int, $after: String) { configuration(version: $version) {
			differences(setting: $setting, first: $first, after: $after) { totalCount nodes { setting row change old new } `+remote.PageInfoFields+` } } }`, variables)
		page := data.Configuration.Differences
		v.Differences = append(v.Differences, page.Nodes...)
		v.MoreDifferences = page.TotalCount - int64(len(v.Differences))
		if err != nil || !all || !page.PageInfo.HasNextPage {
			return err
		}
		variables["after"] = page.PageInfo.EndCursor
	}
}

func (v versionView) write(w io.Writer) error {
	facts := terminal.NewTable(w)
	facts.Row("Version", strconv.Itoa(v.Version))
	facts.Row("Recorded", fmt.Sprintf("%s on node %s, run by %s", terminal.Time(v.At), v.Node, remote.OrZero(v.Account)))
	if v.Author == nil {
		facts.Row("Author", "not stated")
	} else {
		facts.Row("Author", *v.Author+" (as stated)")
	}
	if v.Reason != nil {
		facts.Row("Reason", *v.Reason)
	}
	if v.File != nil {
		facts.Row("File", *v.File+", written "+terminal.Time(remote.OrZero(v.FileTime)))
	}
	if v.SameAs != nil {
		facts.Row("Same as", "version "+strconv.Itoa(*v.SameAs))
	}
	if len(v.RunningOn) > 0 {
		facts.Row("Running on", strings.Join(v.RunningOn, ", "))
	}
	if err := facts.Flush(); err != nil {
		return err
	}
	changes := terminal.NewTable(w)
	for _, d := range v.Differences {
		changes.Row("", d.name(), d.what())
	}
	if v.MoreDifferences > 0 {
		changes.Row("", "…", fmt.Sprintf("%s more, which 'jobledger config history %d' shows", terminal.Count(v.MoreDifferences), v.Version))
	}
	if v.Unknown != "" {
		changes.Row("", "The differences are unknown: "+v.Unknown)
	}
	changes.Row()
	return changes.Flush()
}

func (d differenceView) name() string {
	if d.Row == nil {
		return d.Setting
	}
	return d.Setting + "[" + *d.Row + "]"
}

func (d differenceView) what() string {
	switch {
	case d.Old == nil && d.New == nil: // the caller may not read values
		return strings.ToLower(strings.ReplaceAll(d.Change, "_", " "))
	case d.Old == nil:
		return "+ " + *d.New
	case d.New == nil:
		return "- " + *d.Old
	case *d.Old == *d.New:
		return *d.New + " (what is hidden has changed)"
	}
	return *d.Old + " → " + *d.New
}
