// Series, times, perturbations and replicates, from every format that gives them.
#include <cmath>

#include "data/data_writers.hpp"
#include "fixture.hpp"

namespace bni::data_test::design {

const std::string four_samples = "gene,a,b,c,d\nA,1,2,3,4\nB,5,6,7,8\n";

Dataset with_sheet(const std::string& sheet, const DataRequest& request = {}) {
    return read_files({{"expression.csv", four_samples}, {"samples.csv", sheet}}, request);
}

std::string sheet_refusal(const std::string& sheet) {
    return refusal_of([&] { with_sheet(sheet); });
}

TEST(TimeSeries, ABlankLineOrANewStartOpensASeries) {
    for (const std::string& text : std::vector<std::string>{
             "\"Time\"\t\"A\"\n\n0.0\t1\n50.0\t2\n\n0.0\t3\n50.0\t4\n100.0\t5\n",
             "time (min),A\n0,1\n50,2\n0,3\n50,4\n100,5\n",
             "Time,A\n0,1\n\n50,2\n0,3\n50,4\n100,5\n",
             "A,Time\n1,0\n2,50\n3,0\n4,50\n5,100\n",
             "Time,A\n\n0,1\n\n50,2\n\n0,3\n\n50,4\n\n100,5\n",
             "Time,,0,50,,0,50,100\nA,,1,2,,3,4,5\n",
             "gene,0h,50h,0h,50h,100h\nA,1,2,3,4,5\n",
             "gene,a,b,c,d,e\nTime,0,50,0,50,100\nA,1,2,3,4,5\n",
             "\"\",\"Time\",\"A\"\n\"1\",0,1\n\"2\",50,2\n\"3\",0,3\n\"4\",50,4\n\"5\",100,5\n",
             "series,time,A\nx,50,2\ny,100,5\nx,0,1\nY,0,3\ny,50,4\n",
         }) {
        SCOPED_TRACE(text);
        const Data data = read_table(text).data;
        EXPECT_EQ(design_of(data), "time 0 50 | time 0 50 100");
        EXPECT_EQ(levels_of(data), "A: 1 2 3 4 5");
    }
}

TEST(TimeSeries, DoubtfulOrdersAreRefused) {
    EXPECT_THAT(table_refusal("Time,A\n0,1\n20,2\n10,3\n"), HasSubstr(":4: time goes back"));
    EXPECT_THAT(table_refusal("Time,A\n0,1\n0,2\n10,3\n"), HasSubstr(":3: time 0 occurs twice"));
    EXPECT_THAT(table_refusal("Time,A\n0,1\nNA,2\n10,3\n"), HasSubstr(":3: a time is missing"));
    EXPECT_EQ(levels_of(read_table("Time,A\n20,3\n10,2\n0,1\n").data), "A: 1 2 3");
}

TEST(TimeSeries, SampleNamesAreTimesOnlyIfTheyLookLikeIt) {
    const std::string numbered = ",1,2,3\nA,4,5,7\n";
    EXPECT_EQ(design_of(read_table(numbered).data), "time 1 2 3");
    EXPECT_EQ(design_of(read_table(numbered, {.sample_order = "none"}).data),
              "steady | steady | steady");
    EXPECT_EQ(design_of(read_table(",T1,T2,T3\nA,4,5,7\n").data), "steady | steady | steady");
    EXPECT_EQ(design_of(read_table(",0,30 min,2 h\nA,4,5,7\n").data), "time 0 30 120");
    EXPECT_EQ(design_of(read_table(four_samples, {.sample_order = "time"}).data), "time 0 1 2 3");
}

TEST(TimeSeries, ATimeWithoutAUnitIsRefusedBesideOneWithAUnit) {
    EXPECT_THAT(table_refusal("gene,0,15,30,1h,2h\nA,1,2,3,4,5\n"), HasSubstr("15 needs a unit"));
    EXPECT_EQ(design_of(read_table("gene,0,1h,2h\nA,1,2,3\n").data), "time 0 1 2");
    EXPECT_EQ(design_of(read_table("Time,A\n0 min,1\n10,2\n20,3\n").data), "time 0 10 20");
}

TEST(TimeSeries, UnequalStepsWarnAndCanBeResampled) {
    const std::string text = "Time,A,B\n0,0,1\n1,2,NA\n4,8,3\n";
    EXPECT_THAT(notes_of(read_table(text)), HasSubstr("unequal, from 1 to 3"));
    const Dataset even = read_table(text, {.resample = 2});
    EXPECT_EQ(design_of(even.data), "time 0 2 4");
    EXPECT_EQ(levels_of(even.data), "A: 0 4 8; B: 1 NA 3");
    EXPECT_EQ(levels_of(read_table("Time,A\n0,0\n0.3,1\n", {.resample = 0.1}).data), "A: 0 0 0 1");
}

TEST(TimeSeries, ALonePointIsKeptAndReported) {
    const Dataset read = read_table("Time,A\n0,1\n1,2\n\n0,3\n");
    EXPECT_EQ(design_of(read.data), "time 0 1 | time 0");
    EXPECT_THAT(notes_of(read), HasSubstr("1 series has one point, and so no transition"));
}

TEST(SteadyStates, RowIPerturbsGeneIOfItsOwnFile) {
    const Dataset read = read_files({{"wildtype.tsv", "\"A\"\t\"B\"\n1\t2\n"},
                                     {"knockouts.tsv", "B\tA\n0.1\t3\n4\t0\n"},
                                     {"dualknockouts.tsv", "A\tB\n0\t0\n"},
                                     {"dualknockouts_indexes.tsv", "\"G_i\"\t\"G_j\"\n1\t2\n"}});
    EXPECT_EQ(design_of(read.data),
              "steady | steady ko:B base:0 | steady ko:A base:0 | steady ko:A ko:B base:0");
    EXPECT_EQ(levels_of(read.data), "A: 1 3 0 0; B: 2 0.1 4 0");
    EXPECT_EQ(read.notes[0], "Read 2 genes and 4 samples: 4 steady states; 4 knockouts");
    EXPECT_THAT(refusal({{"knockouts.tsv", "A\tB\n1\t2\n"}}),
                HasSubstr("row i should perturb gene i"));
    EXPECT_THAT(
        refusal({{"wildtype.tsv", "A\tC\n1\t2\n"}, {"knockouts.tsv", "A\tB\n0\t2\n1\t0\n"}}),
        HasSubstr("differ in C, B"));
    EXPECT_THAT(refusal({{"wildtype.tsv", "Dl\tdl\tB\n1\t2\t3\n"},
                         {"knockouts.tsv", "Dl\tB\n0\t2\n1\t0\n"}}),
                HasSubstr("differ in dl"));
}

TEST(SteadyStates, KnockoutsThatRaiseTheirGeneWarn) {
    EXPECT_THAT(notes_of(read_files(
                    {{"wildtype.tsv", "A\tB\n1\t2\n"}, {"knockouts.tsv", "A\tB\n3\t0\n0\t4\n"}})),
                HasSubstr("In 2 of 2 knockouts"));
}

TEST(SteadyStates, TheWildTypeOfStrainTablesCountsOnce) {
    const Data data = read_files({{"knockouts.tsv", "strain\tA\tB\nwt\t1\t2\nB(-/-)\t3\t0\n"},
                                  {"knockdowns.tsv", "strain\twt\tA(+/-)\nA\t1\t0.5\nB\t2\t4\n"}})
                          .data;
    EXPECT_EQ(design_of(data), "steady | steady ko:B base:0 | steady kd:A base:0");
    EXPECT_EQ(levels_of(data), "A: 1 3 0.5; B: 2 0 4");
}

TEST(SteadyStates, ALoneTableOfKnockoutsIsKnownByItsName) {
    const Dataset read =
        read_files({{"net_knockouts.tsv", "A\tB\n0\t2\n3\t0\n"}}, {.path = "net_knockouts.tsv"});
    EXPECT_EQ(design_of(read.data), "steady ko:A | steady ko:B");
}

TEST(Knockouts, ReplicatesRepeatTheirGenesName) {
    Files files{{"knockouts.tsv", "strain\tA\tB\nA\t0\t1\nA\t0\t2\nB\t3\t0\nB\t4\t0\n"}};
    EXPECT_EQ(levels_of(read_files(files).data), "A: 0 0 3 4; B: 1 2 0 0");
    files["wildtype.tsv"] = "A\tB\n5\t6\n";
    EXPECT_EQ(levels_of(read_files(files).data), "A: 5 0 0 3 4; B: 6 1 2 0 0");
    const Files across{{"knockouts.tsv", "gene\tA\tA\tB\tB\nA\t0\t0\t3\t4\nB\t1\t2\t0\t0\n"}};
    EXPECT_EQ(design_of(read_files(across).data),
              "steady ko:A | steady ko:A | steady ko:B | steady ko:B");
}

TEST(SampleSheet, JoinsByNameAndSortsTimesNumerically) {
    const Data data =
        with_sheet(
            "Title\nSample;Series;Time;Note;Weight\nd;x;9;;\nb;x;100;;0,5\na;x;20;hi;\nc;;NA\n")
            .data;
    EXPECT_EQ(design_of(data), "time 9 20 100 | steady");
    EXPECT_EQ(levels_of(data), "A: 4 1 2 3; B: 8 5 6 7");
    EXPECT_THAT(data.weights, ElementsAre(1, 1, 0.5, 1));
}

TEST(SampleSheet, NamesPerturbationsAndWildTypes) {
    EXPECT_EQ(design_of(with_sheet("sample,wild type,knockout,knockdown,overexpression\n"
                                   "a,d,\"a, B\",,\nb,d,NA,A,B\nc,,B,,\nd,d,,,\n")
                            .data),
              "steady ko:A ko:B base:3 | steady kd:A oe:B base:3 | steady ko:B | steady");
    EXPECT_EQ(
        design_of(
            with_sheet("sample,series,time,knockout\na,x,0,\nb,x,1,A\nc,x,2,A\nd,x,3,\n").data),
        "time 0 1 2 3 ko:A[1,3)");
    EXPECT_EQ(design_of(with_sheet("sample,time,knockout\na,0,\nb,1,\nc,0,A\nd,1,A\n").data),
              "time 0 1 | time 0 1 ko:A");
    EXPECT_EQ(design_of(read_table("sample,knockout,nan,B\nx,NA,1,2\ny,nan,0,4\n").data),
              "steady | steady ko:nan base:0");
}

TEST(SampleSheet, MutantsGetTheOnlyWildTypeThatThereIs) {
    const Dataset lone = with_sheet("sample,knockout\na,A\nb,\nc,B\nd,A\n");
    EXPECT_EQ(design_of(lone.data),
              "steady ko:A base:1 | steady | steady ko:B base:1 | steady ko:A base:1");
    EXPECT_THAT(notes_of(lone), HasSubstr("compared with the unperturbed sample 'b'"));
    EXPECT_EQ(design_of(with_sheet("sample,knockout,replicate\na,,1\nb,,2\nc,A,2\nd,B,3\n").data),
              "steady group:0 | steady group:0 | steady ko:A base:1 | steady ko:B base:0");
    EXPECT_EQ(design_of(with_sheet("sample,knockout\na,\nb,\nc,A\nd,B\n").data),
              "steady | steady | steady ko:A | steady ko:B");
}

TEST(SampleSheet, ReplicatesAreNeverSteps) {
    const std::string sheet = "sample,time,replicate\na,0,1\nb,0,2\nc,5,1\nd,5,2\n";
    EXPECT_EQ(design_of(with_sheet(sheet).data), "time 0 5 group:0 | time 0 5 group:0");
    EXPECT_EQ(levels_of(with_sheet(sheet).data), "A: 1 3 2 4; B: 5 7 6 8");
    EXPECT_EQ(levels_of(with_sheet(sheet, {.replicates = "mean"}).data), "A: 1.5 3.5; B: 5.5 7.5");
    EXPECT_THAT(sheet_refusal("sample,time\na,0\nb,0\nc,5\nd,5\n"), HasSubstr("--replicates mean"));
    const std::string mutants =
        "sample,knockout,replicate,wild_type\na,,1,\nb,,2,\nc,A,1,b\nd,A,2,b\n";
    EXPECT_EQ(design_of(with_sheet(mutants, {.replicates = "mean"}).data),
              "steady | steady ko:A base:0");
}

TEST(SampleSheet, MistakesAreRefusedWithTheirLine) {
    EXPECT_THAT(sheet_refusal("sample\na\nb\nc\nx\n"),
                HasSubstr("no row for 1 sample of expression.csv: d"));
    EXPECT_THAT(sheet_refusal("sample\na\nb\nc\nd\na\n"),
                HasSubstr(":6: the sample 'a' occurs twice"));
    EXPECT_THAT(sheet_refusal("sample,knockout\na,\nb,Q\nc,\nd,\n"),
                HasSubstr(":3: the perturbed gene 'Q'"));
    EXPECT_THAT(sheet_refusal("sample,wild_type\na,z\nb,\nc,\nd,\n"),
                HasSubstr(":2: the wild type 'z'"));
    EXPECT_THAT(sheet_refusal("sample,time\na,early\n"), HasSubstr(":2:2: 'early' is not a time"));
    EXPECT_THAT(sheet_refusal("sample,weight\na,-1\n"), HasSubstr(":2:2: the weight"));
    EXPECT_THAT(sheet_refusal("chip,time\na,0\n"), HasSubstr("a column called 'sample'"));
}

TEST(Pseudotime, ACellCanBeOnSeveralBranchesOrNone) {
    for (const std::string header : {"P1,P2\n", ",P1,P2\n"}) {
        const Data data =
            read_files({{"ExpressionData.csv", four_samples},
                        {"PseudoTime.csv", header + "d,NA,NA\nc,1,0.5\nb,NA,0.5\na,2,NA\n"}})
                .data;
        EXPECT_EQ(design_of(data), "pseudotime 1 2 | pseudotime 0.5 0.5 | steady");
        EXPECT_THAT(data.samples, ElementsAre("c", "a", "b", "c", "d"));
        EXPECT_LT(data.times[2], data.times[3]);
    }
}

const std::string geo_metadata =
    "!Series_title\t\"A stray\rreturn\"\n!Series_supplementary_file\t\"GSE1_counts.txt.gz\"\n\n"
    "!Sample_title\t\"late\"\t\"early\"\t\"other\"\n"
    "!Sample_characteristics_ch1\t\"time: 2 h\"\t\"strain: K12\"\t\"strain: B\"\n"
    "!Sample_characteristics_ch1\t\"strain: K12\"\t\"time: 30 min\"\t\"\"\n"
    "!series_matrix_table_begin\n\"ID_REF\"\t\"GSM1\"\t\"GSM2\"\t\"GSM3\"\n";
const std::string geo_table =
    "\"1_at\"\t1\t2\tnull\n\"2_at\"\t3\t4\t\n\"3_at\"\t5\t6\t7\n\"4_at\"\t8\t9\t1\n\"5_"
    "at\"\t1\t1\t1\n";
const std::string geo_end = "!series_matrix_table_end\n";

TEST(Geo, ProbesBecomeGenesAndCharacteristicsBecomeSeries) {
    const Files files{
        {"GSE1.txt", geo_metadata + geo_table + geo_end},
        {"GPL.annot",
         "^Annotation\n#ID = probe\n!platform_table_begin\nID\tGene title\tGene symbol\n"
         "1_at\tx\tA\n2_at\tx\tA\n3_at\tx\tB\n4_at\tx\tC /// D\n5_at\t\t\n!platform_table_end\n"},
        {"sheet.tsv", "sample\tknockout\nlate\tA\nearly\t\nGSM3\t\n"}};
    DataRequest request{.path = "GSE1.txt", .gene_map = "GPL.annot"};
    const Dataset read = read_files(files, request);
    EXPECT_EQ(design_of(read.data), "time 30 120 | steady");
    EXPECT_EQ(levels_of(read.data), "A: 3 2 NA; B: 6 5 7");
    EXPECT_THAT(notes_of(read), HasSubstr("left out 1 with several genes and 1 with none"));
    request.samples = "sheet.tsv";
    EXPECT_EQ(design_of(read_files(files, request).data), "steady ko:A | steady | steady");
}

TEST(Geo, AnEmptyOrCutTableIsRefused) {
    EXPECT_THAT(table_refusal(geo_metadata + geo_end),
                HasSubstr("supplementary files: GSE1_counts.txt.gz"));
    EXPECT_THAT(table_refusal(geo_metadata + geo_table), HasSubstr("cut short"));
}

TEST(MatrixMarket, AbsentEntriesAreZero) {
    const std::string banner = "%%MatrixMarket matrix coordinate integer general\n% a, b; c\n";
    Files files{{"matrix.mtx", banner + "2 3 3\n1 1 5\n2 3 7\n1 2 1\n"},
                {"features.tsv", "ENSG1\tA\tGene Expression\nENSG2\tB\tGene Expression\n"},
                {"barcodes.tsv", "AAAC-1\nAAAG-1\nAAAT-1\n"}};
    EXPECT_EQ(levels_of(read_files(files).data), "A: 5 1 0; B: 0 0 7");
    files["matrix.mtx"] = banner + "3 2 1\n3 1 5\n";
    EXPECT_EQ(levels_of(read_files(files).data), "A: 0 0 5; B: 0 0 0");
    files["matrix.mtx"] = banner + "2 3 1\n3 1 5\n";
    EXPECT_THAT(refusal(files), HasSubstr(":4: row 3 and column 1 are outside"));
    files["matrix.mtx"] = banner + "2 3 2\n1 1 5\n";
    EXPECT_THAT(refusal(files), HasSubstr("2 entries are announced"));
    files["matrix.mtx"] = banner + "99999999 99999999 0\n";
    EXPECT_THAT(refusal(files), HasSubstr("name 2 genes and 3 cells"));
    files.erase("barcodes.tsv");
    EXPECT_THAT(refusal(files), HasSubstr("barcodes.tsv should lie beside it"));
}

TEST(Midas, TreatmentsFormSeriesAndThePriorAddsItsHiddenNodes) {
    const Dataset read = read_files(
        {{"data.csv",
          "ID:well,TR:hep:CellLine,TR:Wnti:Stimuli,TR:Meki,DA:ALL,DV:Erk\n"
          "w1,1,1,0,10,0.75\nw2,1,0,0,0,0.1\nw3,1,1,0,0,0\nw4,1,1,0,10,0.25\nw5,1,1,1,10,NaN\n"},
         {"prior.sif", "Wnti 1 Ras\nRas 1 Mek\nMek 1 Erk\n"}});
    EXPECT_EQ(design_of(read.data),
              "time 0 10 oe:Wnti base:1 | time 0 | time 10 ko:Mek oe:Wnti base:1");
    EXPECT_EQ(levels_of(read.data),
              "Erk: 0 0.5 0.1 NA; Mek: NA NA NA NA; Ras: NA NA NA NA; Wnti: 1 1 0 1");
    EXPECT_EQ(read.prior.value_or(Model()).edges.size(), 3);
    EXPECT_THAT(notes_of(read_table("TR:RAFI,DA:ALL,DV:C\n1,0,1\n")), HasSubstr("as a stimulus"));
    EXPECT_THAT(table_refusal("TR:A,DA:B,DV:C\n1,0,1\n"),
                HasSubstr(":1:3: its time needs a column DA:C"));
}

TEST(PickingGenes, ByListAndByVariance) {
    const Files files{{"expression.csv", "gene,a,b,c\nA,1,2,3\nB,0,9,NA\nC,4,4,5\n"},
                      {"samples.csv", "sample,knockout\na,\nb,\nc,C\n"},
                      {"list.txt", "c\nA\nZ\n"}};
    const Dataset listed = read_files(files, {.gene_list = "list.txt"});
    EXPECT_EQ(levels_of(listed.data), "A: 1 2 3; C: 4 4 5");
    EXPECT_THAT(notes_of(listed), HasSubstr("1 gene is not in the data: Z"));
    const Dataset variable = read_files(files, {.top_genes = 2});
    EXPECT_EQ(levels_of(variable.data), "A: 1 2; B: 0 9");
    EXPECT_THAT(notes_of(variable), HasSubstr("Left out 1 sample"));
}

TEST(ReadyBits, ComeFromASecondFileWhileLevelsStay) {
    Files files{{"timeseries.tsv", "Time\tA\tB\n0\t0.1\t0.9\n1\t0.7\t0.8\n2\t0.6\t0.2\n"},
                {"bits.tsv", "0\t1\n1\t1\n1\t0\n"}};
    const Data data = read_files(files, {.binarised = "bits.tsv"}).data;
    EXPECT_FALSE(data.was_binary);
    EXPECT_EQ(levels_of(data), "A: 0.1 0.7 0.6; B: 0.9 0.8 0.2");
    EXPECT_EQ(test::bit_string(data.bits[0], 3) + test::bit_string(data.bits[1], 3), "011110");
    files["bits.tsv"] = "0\t1\n1\t2\n1\t0\n";
    EXPECT_THAT(refusal(files, {.binarised = "bits.tsv"}), HasSubstr(":2:2: '2' is not 0 or 1"));
    files["bits.tsv"] = "0\t1\n";
    EXPECT_THAT(refusal(files, {.binarised = "bits.tsv"}), HasSubstr("it has 1 row"));
}

TEST(Writers, UseTheTablesOfGeneNetWeaverWhereTheyFit) {
    const Files files{{"timeseries.tsv", "\"Time\"\tA\tB\n\n0\t0.1\t2\n1\tNA\t4\n"},
                      {"wildtype.tsv", "A\tB\n1\t2\n"},
                      {"knockouts.tsv", "A\tB\n0\t0.30000000000000004\n3\t0\n"}};
    EXPECT_EQ(data_folder_files(read_files(files).data), files);
}

TEST(Writers, AnyDesignAndAnyNameReadBack) {
    Data data = test::binary_series({{"01?10", "11001", "00111"},
                                     {"10101", "01010"},
                                     {"11100"},
                                     {"00011"},
                                     {"10001", "01110"}});
    data.genes = {"weight", "=1+1", "say \"a\",\tb", "7157", "NA"};
    data.series[0].group = data.series[1].group = 0;
    data.series[2].kind = data.series[3].kind = BNI_SERIES_STEADY;
    data.series[4].kind = BNI_SERIES_PSEUDOTIME;
    data.perturbations = {{0, BNI_KNOCKDOWN, 0.5, 1, 2},
                          lasting_perturbation(4, BNI_OVEREXPRESSION),
                          lasting_perturbation(2, BNI_KNOCKOUT)};
    data.series[0].perturbation_count = data.series[3].first_perturbation = 1;
    data.series[3].perturbation_count = 2;
    data.series[3].base = 2;
    data.weights = {1, 2, 3, 4, 5, 6, 7, 8, 0.5};
    for (const Data& back :
         {read_files(data_folder_files(data)).data, read_table(binary_table_text(data)).data}) {
        EXPECT_EQ(back.genes, data.genes);
        EXPECT_EQ(design_of(back), design_of(data));
        EXPECT_EQ(back.weights, data.weights);
        EXPECT_EQ(back.bits, data.bits);
        EXPECT_EQ(back.known, data.known);
    }
}

TEST(ReferenceData, ReadsAsItsSourcesDescribeItAndSurvivesWriting) {
    const Files expected{
        {"beeline/GSD", "19 genes and 2558 samples: 2 pseudotime branches of 1205 to 1353 cells"},
        {"cellnopt-toy",
         "15 genes and 18 samples: 9 time series of 2 points; 6 knockouts, 12 over"},
        {"dream3/ecoli1-10", "21 steady states; 10 knockouts, 10 knockdowns"},
        {"dream4/insilico_size10_1", "5 time series of 21 points, 11 steady states; 10 knockouts"},
        {"ecoli-925", "460 steady states; 22 knockouts, 16 over-expressions"},
        {"ecoli-m3d", "1081 genes and 82 samples"},
        {"irma/switch_off.csv", "5 genes and 21 samples: 1 time series"},
        {"review/ecoli-16-1", "10 time series of 56 points"},
        {"sos/Exp1.txt", "8 genes and 50 samples: 1 time series"}};
    for (const auto& [name, summary] : expected) {
        SKIP_WITHOUT_DATA(name);
        SCOPED_TRACE(name);
        const Dataset read = read_dataset({.path = test::reference_path(name)});
        EXPECT_THAT(read.notes[0], HasSubstr(summary));
        const Data back = read_files(data_folder_files(read.data)).data;
        EXPECT_EQ(design_of(back), design_of(read.data));
        EXPECT_TRUE(std::ranges::equal(back.values, read.data.values, [](double a, double b) {
            return a == b || (std::isnan(a) && std::isnan(b));
        }));
        if (read.data.was_binary) {
            EXPECT_EQ(design_of(read_table(binary_table_text(read.data)).data), design_of(back));
        }
    }
}

}  // namespace bni::data_test::design
