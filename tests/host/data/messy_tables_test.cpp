// Tables as people save and type them.
#include <cmath>

#include "fixture.hpp"
#include "support/limits.hpp"

namespace bni::data_test::messy_tables {

const std::string clean_levels = "A: 0.5 1.25 3; B: 2 0.125 -4";

TEST(MessyTables, EveryWayOfSavingGivesTheSameLevels) {
    for (const std::string& text : std::vector<std::string>{
             "gene\ts1\ts2\ts3\nA\t0.5\t1.25\t3\nB\t2\t0.125\t-4\n",
             "\xEF\xBB\xBFgene,s1,s2,s3\r\nA,0.5,1.25,3\r\nB,2,0.125,-4",
             "gene,s1,s2,s3\rA,0.5,1.25,3\rB,2,0.125,-4\r",
             "gene;s1;s2;s3\nA;0,5;1,25;3\nB;2;0,125;-4\n",
             "gene\ts1\ts2\ts3\nA\t0,5\t1.25\t3\nB\t2\t0,125\t-4\n",
             "gene,s1,s2,s3\nA,\"0,5\",\"1,25\",3\nB,2,\"0,125\",-4\n",
             "gene, s1, s2, s3\n A , 5e-1, +1.25, 3.\nB\u00A0, 2, .125, \u22124\n",
             "Title,,,\nBy:,me,,\n,,,\ngene,s1,s2,s3\nA,0.5,1.25,3\n\nB,2,0.125,-4\n,,,\n",
             "\u00A0,\ngene,s1,s2,s3\nA,0.5,1.25,3\n\"\u00A0\",\"\"\nB,2,0.125,-4\n\u00A0\n",
             "# made by hand\ngene,s1,s2,s3,,\nB,2,0.125,-4,,\nA,0.5,1.25,3,,\n",
             ",gene,s1,s2,s3\n,A,0.5,1.25,3\n,B,2,0.125,-4\n",
             ",gene,s1,s2,s3\n0,A,0.5,1.25,3\n1,B,2,0.125,-4\n",
             "\"s1\" \"s2\" \"s3\"\n\"A\" 0.5 1.25 3\n\"B\" 2 0.125 -4\n",
             "\"\",\"s1\",\"s2\",\"s3\"\n\"A\",0.5,1.25,3\n\"B\",2,0.125,-4\n",
             "\"\";\"s1\";\"s2\";\"s3\"\n\"A\";0,5;1,25;3\n\"B\";2;0,125;-4\n",
             "gene   s1     s2   s3 \n  A   0.5   1.25    3\n  B     2  0.125   -4  \n",
             "A\tB\n0.5\t2\n1.25\t0.125\n3\t-4\n",
             "\"\",\"A\",\"B\"\n\"1\",0.5,2\n\"2\",1.25,0.125\n\"3\",3,-4\n",
         }) {
        SCOPED_TRACE(text);
        EXPECT_EQ(levels_of(read_table(text).data), clean_levels);
    }
}

TEST(MessyTables, TitlesAndEmptyColumnsAreReported) {
    const std::string notes = notes_of(read_table("Title,,,,\ngene,s1,s2,,\nA,1,2,,\nB,3,4,,\n"));
    EXPECT_THAT(notes, HasSubstr("skipped 1 title row"));
    EXPECT_THAT(notes, HasSubstr("skipped 2 empty columns"));
}

TEST(MessyTables, AnnotationsAndTotalsAreNoData) {
    const Dataset read = read_table("s1,gene,s2,note\n1,A,2,kinase\n3,B,4,\n5,C,6,see below\n");
    EXPECT_EQ(levels_of(read.data), "A: 1 2; B: 3 4; C: 5 6");
    EXPECT_THAT(notes_of(read), HasSubstr("skipped 1 column of text: 'note'"));
    EXPECT_EQ(levels_of(read_table("gene,a,b\nA,1,2\nB,3,4\nTotal,4,6\n").data), "A: 1 2; B: 3 4");
    EXPECT_THAT(table_refusal("gene,a,b\nA,1,2 mM\nB,3,4 mM\nC,5,6 mM\n"),
                HasSubstr(":2:3: '2 mM'"));
    EXPECT_THAT(refusal({{"wildtype.tsv", "A\tB\nInf\t2\n"}}), HasSubstr(":2:1: 'Inf'"));
}

TEST(MessyTables, WhatCountingProgramsAddIsNoData) {
    const std::string feature_counts =
        "# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta\tb\n"
        "A\t1\t100\t900\t+\t801\t1\t2\nB\t2;2\t10;50\t20;90\t-;-\t52\t3\t4\n";
    for (const std::string& text : std::vector<std::string>{
             feature_counts,
             "#1.2\n2\t2\nName\tDescription\ta\tb\nA\tna\t1\t2\nB\tna\t3\t4\n",
             "symbol,Entrez ID,a,b\nA,7157,1,2\nB,672,3,4\n",
             "gene,a,b\nA,1,2\nB,3,4\n__no_feature,900,800\n__ambiguous,70,60\n",
             "gene,start,end\nA,1,2\nB,3,4\n",
             "gene,ctl,chr\nA,1,2\nB,3,4\n",
         }) {
        EXPECT_EQ(levels_of(read_table(text).data), "A: 1 2; B: 3 4") << text;
    }
    EXPECT_EQ(levels_of(read_table("sample,chr,Length\nx,1,3\ny,2,4\n").data),
              "Length: 3 4; chr: 1 2");
    const Files across{{"levels.csv", "id,A,Length\nx,1,3\ny,2,4\n"}};
    EXPECT_EQ(levels_of(read_files(across, {.path = "levels.csv", .genes_in = "columns"}).data),
              "A: 1 2; Length: 3 4");
    const std::string lengths = "gene,length,b\nA,1,2\nB,3,4\n";
    EXPECT_THAT(notes_of(read_table(lengths)), HasSubstr("1 column of annotation: 'length'"));
    const Files named{{"expression.csv", lengths}, {"samples.csv", "sample\nlength\nb\n"}};
    EXPECT_EQ(levels_of(read_files(named).data), "A: 1 2; B: 3 4");
}

TEST(MessyTables, CountsOfAnyLengthAreExact) {
    Random random = test::seeded_random(3);
    for (const char separator : {'\t', ',', ' '}) {
        constexpr int samples = 150;
        std::vector<double> expected;
        std::string text = "gene";
        for (int sample = 0; sample < samples; ++sample)
            text += fmt::format("{}s{}", separator, sample);
        for (int gene = 0; gene < 12; ++gene) {
            text += fmt::format("{}\nG{}", gene % 2 == 0 ? "" : std::string(1, separator), gene);
            for (int sample = 0; sample < samples; ++sample) {
                const double digits = static_cast<double>(random.below(gene + 1) + 1);
                expected.push_back(std::floor(random.uniform() * std::pow(10, digits)));
                if (gene == 1 && sample == 100) expected.back() = -2.5;
                text += fmt::format("{}{}", separator, expected.back());
            }
        }
        EXPECT_EQ(read_table(text).data.values, expected) << separator;
    }
    EXPECT_THAT(table_refusal("gene a b c\nA 1 2 3\nB 4 5 \n"), HasSubstr(":3: the row is short"));
}

TEST(MessyTables, GzipIsRead) {
    const test::Scratch folder;
    const Path plain =
        folder.write("expression.csv", "gene,s1,s2,s3\nA,0.5,1.25,3\nB,2,0.125,-4\n");
    ASSERT_TRUE(test::works({"gzip", plain.string()}));
    EXPECT_EQ(levels_of(read_dataset({.path = folder.path()}).data), clean_levels);
}

TEST(MessyTables, NumbersAreRoundedAsStrtodRoundsThem) {
    Random random = test::seeded_random(1);
    std::vector<double> expected;
    std::string text = "A\tB\n";
    for (int i = 0; i < 3000; ++i) {
        const double value = (random.uniform() - 0.5) * std::pow(10, i % 9);
        std::string cell = fmt::format("{:.{}f}", value, i % 19);
        expected.push_back(std::stod(cell));
        if (i % 2 == 0) std::ranges::replace(cell, '.', ',');
        text += cell + "\t0\n";
    }
    EXPECT_TRUE(std::ranges::equal(read_table(text).data.levels(0), expected));
}

TEST(MessyTables, MissingValuesAreNeverZero) {
    const Dataset read =
        read_table("gene,a,b,c,d,e,f,g\nA,,NA,NaN,null,#N/A,1,0\nB,0,1,0,1,0,1,\n");
    EXPECT_EQ(levels_of(read.data), "A: NA NA NA NA NA 1 0; B: 0 1 0 1 0 1 NA");
    EXPECT_THAT(read.notes[1], HasSubstr("6 missing"));
    EXPECT_EQ(test::bit_string(read.data.known[0], 7), "0000011");
}

TEST(MessyTables, ZeroOneDataKeepsItsBits) {
    const Data data = read_table("gene,a,b,c\nA,0,1.0,1\nB,TRUE,FALSE,TRUE\n").data;
    EXPECT_TRUE(data.was_binary);
    EXPECT_EQ(test::bit_string(data.bits[0], 3), "011");
    EXPECT_EQ(test::bit_string(data.bits[1], 3), "101");
    EXPECT_TRUE(read_table("gene,a,b\nA,0,2\n").data.bits.empty());
}

TEST(MessyTables, BadCellsAreRefusedWithTheirPlace) {
    EXPECT_THAT(table_refusal("gene,a,b\nA,1,2\n\nB,3,high\n"), HasSubstr("table.txt:4:3: 'high'"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,Inf,2\n"), HasSubstr(":2:2: 'Inf'"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,1e999,2\n"), HasSubstr(":2:2: '1e999'"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,1,2\nB,3\n"), HasSubstr(":3: the row is short"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,1,2\nB,3,4,5\n"), HasSubstr(":3:4: '5' has no heading"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,1,2,5\nB,3,4,5\n"),
                HasSubstr(":2:4: '5' has no heading"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,1,2\n,3,4\n"), HasSubstr(":3:1: the gene has no name"));
    EXPECT_THAT(table_refusal("A,B\n1,2\nlow,4\n5,6\n"), HasSubstr(":3:1: 'low'"));
    EXPECT_THAT(table_refusal("A,0.5,0.1\nB,0.2,0.3\n"), HasSubstr("no header"));
    EXPECT_THAT(table_refusal("gene,a,b\n"), HasSubstr("rows below it"));
    EXPECT_THAT(table_refusal("gene,a,b\nA,NA,NA\n"), HasSubstr("every value is missing"));
    EXPECT_THAT(table_refusal("\n\n"), HasSubstr("empty"));
    EXPECT_THAT(table_refusal(",\n\u00A0,\n\u00A0"), HasSubstr("empty"));
    EXPECT_THAT(table_refusal("\"\n\",\n\"\n\",\n"), HasSubstr("empty"));
}

TEST(MessyTables, MarksBetweenThousandsAreNeverGuessed) {
    const std::string counts = "gene\ta\tb\nA\t1,234\t512\n";
    EXPECT_THAT(table_refusal(counts), HasSubstr(":2:2: '1,234' may have"));
    EXPECT_EQ(levels_of(read_table(counts, {.decimal = "point"}).data), "A: 1234 512");
    EXPECT_EQ(levels_of(read_table(counts, {.decimal = "comma"}).data), "A: 1.234 512");
    EXPECT_EQ(levels_of(read_table("gene\ta\tb\nA\t1,234\t0,512\n").data), "A: 1.234 0.512");
    EXPECT_EQ(levels_of(read_table("gene;a;b;c\nA;1.234,5;2 345;1,234\n").data),
              "A: 1234.5 2345 1.234");
    EXPECT_THAT(table_refusal("gene;a;b\nA;1.500;8,125\n"), HasSubstr("--decimal"));
    EXPECT_THAT(table_refusal("gene;a;b\nA;1.234;0,5\n"), HasSubstr("--decimal"));
}

TEST(MessyTables, ConstantAndEmptyGenesAreKeptAndFlagged) {
    const Dataset read = read_table("gene,a,b\nA,2,2\nB,NA,NA\nC,1,3\n");
    EXPECT_THAT(read.data.genes, ElementsAre("A", "B", "C"));
    EXPECT_THAT(notes_of(read), HasSubstr("1 gene is constant, and cannot be a regulator: A"));
    EXPECT_THAT(notes_of(read), HasSubstr("1 gene has no values: B"));
}

TEST(MessyTables, DuplicateGenesNeedAChoice) {
    const std::string text = "gene,a,b\nA,1,2\nA_2,7,8\nA,3,NA\n";
    EXPECT_THAT(table_refusal(text), HasSubstr("A (lines 2, 4)"));
    EXPECT_THAT(table_refusal("Time,A,B,A\n0,1,2,3\n1,4,5,6\n"), HasSubstr("A (columns 2, 4)"));
    EXPECT_EQ(levels_of(read_table(text, {.duplicates = "mean"}).data), "A: 2 2; A_2: 7 8");
    EXPECT_EQ(levels_of(read_table(text, {.duplicates = "first"}).data), "A: 1 2; A_2: 7 8");
    EXPECT_THAT(read_table(text, {.duplicates = "suffix"}).data.genes,
                ElementsAre("A", "A_2", "A_3"));
}

TEST(MessyTables, NamesAreTrimmedAndOtherwiseKept) {
    const Dataset read =
        read_table("gene,a,b\n CBF1 ,1,2\n1-Mar,3,4\n\"a,\"\"b\"\"\nc\",5,6\n'=A1,7,8\n");
    EXPECT_THAT(read.data.genes, ElementsAre("CBF1", "1-Mar", "a,\"b\"\nc", "=A1"));
    EXPECT_THAT(notes_of(read),
                HasSubstr("looks like a date, perhaps by a spreadsheet's doing: 1-Mar"));
    EXPECT_THAT(read_table("entrez,a,b\n7157,1,2\n672,3,4\n").data.genes,
                ElementsAre("7157", "672"));
}

TEST(MessyTables, OtherFilesTellTheOrientation) {
    const std::string transposed = ",A,B\ns1,0.5,2\ns2,1.25,0.125\ns3,3,-4\n";
    for (const auto& [name, content] :
         Files{{"gold.tsv", "A\tB\n"}, {"samples.tsv", "sample\ns1\ns2\ns3\n"}}) {
        const Dataset read = read_files({{"expression.csv", transposed}, {name, content}});
        EXPECT_EQ(levels_of(read.data), clean_levels);
        EXPECT_THAT(read.notes[1], HasSubstr("genes in columns"));
    }
    EXPECT_THAT(read_table(transposed).notes[1], HasSubstr("genes in rows"));
    EXPECT_EQ(levels_of(read_table(transposed, {.genes_in = "columns"}).data), clean_levels);
}

TEST(MessyTables, WorkbooksAndContainersGetAdvice) {
    EXPECT_THAT(refusal({{"expression.xlsx", "PK\x03\x04...."}}), HasSubstr("Save As"));
    EXPECT_THAT(table_refusal("\x89HDF\r\n\x1a\n"), HasSubstr("read_h5ad"));
    EXPECT_THAT(table_refusal(std::string("\xFF\xFEg\0e\0", 6)), HasSubstr("UTF-8"));
    EXPECT_THAT(table_refusal("gene,a\n" + std::string(5000, 'A') + '\0' + ",1\n"),
                HasSubstr("UTF-8"));
    EXPECT_THAT(refusal({{"mine.csv", "x"}}), HasSubstr("it holds mine.csv"));
}

TEST(MessyTables, SizesPastTheLimitsAreRefused) {
    std::string tall = "gene,a\n";
    for (std::size_t gene = 0; gene <= limits::genes; ++gene) tall += "g,1\n";
    EXPECT_THAT(table_refusal(tall), HasSubstr("genes are more than the limit"));
    EXPECT_THAT(table_refusal("Time,A\n0,1\n1,2\n", {.resample = 1e-300}), HasSubstr("limit"));
}

TEST(MessyTables, DamagedFilesAreReadOrRefusedButNeverCrash) {
    const Files whole{{"timeseries.tsv", "\"Time\"\tA\tB\n\n0\t1\t2\n1\t3,5\t4\n"},
                      {"knockouts.tsv", "strain\tA\tB\nwt\t1\t2\nA(-/-)\t0\t4\n"},
                      {"expression.csv", ",x,y\nA,1,2\nB,3,4\n"},
                      {"samples.tsv", "sample\ttime\tknockout\nx\t0\tA\ny\t1\tA\n"},
                      {"gold.tsv", "regulator\ttarget\tsign\nA\tB\t+\n"}};
    const std::string_view marks = "\t\n\r,;\" #-0A";
    Random random = test::seeded_random(2);
    int refused = 0;
    constexpr int trials = 400;
    for (int trial = 0; trial < trials; ++trial) {
        Files files = whole;
        std::string& text = std::next(files.begin(), trial % 5)->second;
        for (int edit = 0; edit <= trial % 3; ++edit) {
            text.replace(random.below(text.size()), random.below(4), 1,
                         marks[random.below(marks.size())]);
        }
        const std::string outcome = refusal_of([&] {
            const Data data = read_files(files).data;
            EXPECT_EQ(data.values.size(), data.genes.size() * data.times.size());
        });
        if (outcome != "no error") ++refused;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, trials);
}

TEST(MessyTables, AUnitOfTimeHeadsTheTimes) {
    for (const std::string unit : {"Hours", "Day", "minutes"}) {
        const Data data =
            read_table(unit + "\tA\tB\n1\t0.5\t2\n2\t1.25\t0.125\n\n1\t3\t-4\n2\t1\t1\n").data;
        EXPECT_EQ(design_of(data), "time 1 2 | time 1 2") << unit;
        EXPECT_THAT(data.genes, ElementsAre("A", "B"));
    }
}

TEST(MessyTables, TheCornerTellsWhereTheSamplesAre) {
    EXPECT_EQ(levels_of(read_table("sample,A,B\nx,0.5,2\ny,1.25,0.125\nz,3,-4\n").data),
              clean_levels);
    EXPECT_EQ(levels_of(read_table("sample,S1,S2,S3\nA,0.5,1.25,3\nB,2,0.125,-4\n").data),
              clean_levels);
}

TEST(MessyTables, MutantsNamedByTheirGenesMayBeTransposed) {
    for (const std::string table :
         {"gene,A,B,C\nA,0,5,2\nB,9,0,2\nC,8,4,0\n", "gene,A,B,C\nA,0,9,8\nB,5,0,4\nC,2,2,0\n"}) {
        EXPECT_EQ(levels_of(read_files({{"knockouts.tsv", table}}).data),
                  "A: 0 9 8; B: 5 0 4; C: 2 2 0");
    }
}

TEST(MessyTables, MutantsAreOnTheSideWithTheWildTypeOrWithFewerGenes) {
    // The table is read from its folder, and by itself.
    for (const Path path : {"", "knockouts.csv"}) {
        const auto read = [&](const std::string& table) {
            const Data data = read_files({{"knockouts.csv", table}}, {.path = path}).data;
            return levels_of(data) + " / " + design_of(data);
        };
        for (const char* table :
             {"gene,wt,A,B\nA,9,0,8\nB,5,4,0\n", "gene,A,B\nwt,9,5\nA,0,4\nB,8,0\n"}) {
            EXPECT_EQ(read(table),
                      "A: 9 0 8; B: 5 4 0 / steady | steady ko:A base:0 | steady ko:B base:0");
        }
        for (const char* table :
             {"gene,A,C\nA,0,8\nB,4,3\nC,2,0\n", "gene,A,B,C\nA,0,4,2\nC,8,3,0\n"}) {
            EXPECT_EQ(read(table), "A: 0 8; B: 4 3; C: 2 0 / steady ko:A | steady ko:C");
        }
    }
    const Files other{{"knockouts.csv", "gene,x,y\nA,1,2\nB,3,4\n"}};
    EXPECT_EQ(levels_of(read_files(other, {.path = "knockouts.csv"}).data), "A: 1 2; B: 3 4");
}

}  // namespace bni::data_test::messy_tables
